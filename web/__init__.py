"""The Scarsheet page (`app`), its styles and scripts (`static`) and its build (`site`)."""
