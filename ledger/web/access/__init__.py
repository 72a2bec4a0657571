"""Officers and their links, and the results that members report through theirs."""
