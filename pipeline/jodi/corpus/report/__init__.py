"""What is in a corpus, for people: its report page and its dataset card."""
