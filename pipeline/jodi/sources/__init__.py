"""Where sentences come from. A source names its files and turns them into parts."""
