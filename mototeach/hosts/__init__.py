"""Where a page runs. Only these modules know sockets, cookies, processes and folders."""
