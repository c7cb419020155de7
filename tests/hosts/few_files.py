"""The `mototeach` command, after `ulimit -n 256`."""

import resource

from mototeach.cli import main

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    main()
