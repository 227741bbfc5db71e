"""Bundles as jobs, which any launcher can run in any order."""
