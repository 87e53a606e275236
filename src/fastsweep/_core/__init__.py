"""What every kernel is built from: bits, vectors, random numbers, memory and threads."""

VERSION = "1.2.0"
