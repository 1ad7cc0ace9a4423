"""Step 4: production logs into the store, and each week's canary against control."""
