"""The options that lift a command's guards against lost work and leaks."""

import argparse


def add_force(parser: argparse.ArgumentParser) -> None:
    text = "write even over a bundle's file, or over one that this command did not write"
    parser.add_argument("--force", action="store_true", help=text)


def add_public(parser: argparse.ArgumentParser) -> None:
    text = "hand over even bundles whose seeds, and so whose gold, anyone can find"
    parser.add_argument("--public", action="store_true", help=text)
