"""The OpenSearch store, its mappings, a local server, and the Dashboards objects."""
