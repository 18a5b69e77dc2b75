"""Starting our algorithms, keeping their outputs in the project, and finding them there again."""
