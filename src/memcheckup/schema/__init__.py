"""The shapes of what is stored or published: rows, suites and the card's JSON."""
