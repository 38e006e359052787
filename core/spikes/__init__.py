"""Raw recordings: spike times and rasters, arranged as neuron × condition × time."""
