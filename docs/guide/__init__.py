"""The guides. They are installed with abdsl, because the studio offers the cookbook."""
