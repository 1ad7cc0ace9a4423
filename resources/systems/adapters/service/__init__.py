"""What the HTTP and MCP adapters share: a mapping from the contract to a service's calls."""
