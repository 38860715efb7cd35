"""Heights and water: endless from noise, read from a picture, or worn by rivers on a finite map."""
