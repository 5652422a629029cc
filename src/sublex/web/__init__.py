"""The workbench: a local page over the public API. docs/architecture.md has its plan."""
