"""What go-boom starts for a .py strategy. Python puts this folder on its path, and with it go_boom."""

import sys

from go_boom._runner import serve

if __name__ == "__main__":
    serve(sys.argv[1])
