"""From a file to a paper, its tokens and its lexical chains."""
