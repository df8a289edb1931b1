"""Whether two sides translate each other, judged without a pretrained model."""
