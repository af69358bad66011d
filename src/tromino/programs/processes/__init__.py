"""Starting a command so that the kernel can end it, with every process that it starts."""
