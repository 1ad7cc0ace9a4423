description: "builtin:stress is model-written and model-labelled. Its people are fictional, and the small talk between its cases is simulated."
