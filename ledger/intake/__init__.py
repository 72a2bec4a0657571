"""How games get in: sources, the merge of their versions, and the questions on the way."""
