"""View in, knowledge out. Nothing here ever sees a layout that it did not make up itself."""
