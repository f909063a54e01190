"""The HTTP API, and the writer's page in `page/`. docs/http.md and docs/writing.md describe them."""
