"""WordNet and thesaurus data, compiled once into arrays that open in a millisecond."""
