"""What the one-shot commands do. No stage of the graph runs this code."""
