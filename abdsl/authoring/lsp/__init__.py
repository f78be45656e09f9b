"""The language server. Only server.py and protocol.py know of the protocol itself."""
