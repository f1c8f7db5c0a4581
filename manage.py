#!/usr/bin/env python
from lexstudy.cli import main

if __name__ == "__main__":
    main()
