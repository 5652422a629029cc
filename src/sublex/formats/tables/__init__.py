"""Any table, in four steps: a sheet of cells, its header, its columns, and their roles."""
