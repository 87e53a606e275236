"""Dealing layouts, no-guess ones too, and the odds of the first click."""
