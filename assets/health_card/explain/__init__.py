"""`memcheckup explain`: what was said, stored, retrieved and answered for one case."""
