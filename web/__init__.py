"""The place of the HTTP API and the writer's page in the layout. It holds no code yet."""
