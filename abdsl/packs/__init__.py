"""From folders of sources to one immutable catalog in which every name is resolved."""
