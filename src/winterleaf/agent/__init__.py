"""The agent, which holds keys and signs for clients. docs/agent.md has its protocol.

`client` and `connection` are one end, and load no key store. `server` is the other: it gives each
request to its key's `service`. `sockets` and `relay` bring clients to it.
"""
