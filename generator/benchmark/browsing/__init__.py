"""An episode in a browser, with the screenshots and actions that the protocol allows."""
