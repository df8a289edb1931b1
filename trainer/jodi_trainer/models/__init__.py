"""The Transformer, the recurrent model and a pretrained one."""
