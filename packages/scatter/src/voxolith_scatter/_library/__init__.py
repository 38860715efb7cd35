"""The models that a scene places, each made once and kept between runs."""
