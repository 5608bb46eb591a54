terraform import cloudru_evolution_compute_disk.example '84b0c6e3-f27d-4a59-a1c8-3d95e7f0b426'
