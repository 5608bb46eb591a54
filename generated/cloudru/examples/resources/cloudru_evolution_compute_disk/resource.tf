resource "cloudru_evolution_compute_disk" "example" {
  project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  name       = "data"
  size       = 10
  zone       = { name = "ru.AZ-1" }
  disk_type  = { name = "SSD" }
}

data "cloudru_evolution_compute_image_collection" "system" {
  project_id = cloudru_evolution_compute_disk.example.project_id
  filter     = "name=ubuntu-24.04"
}

resource "cloudru_evolution_compute_disk" "system" {
  project_id = cloudru_evolution_compute_disk.example.project_id
  name       = "system"
  size       = 20
  zone       = { name = "ru.AZ-1" }
  disk_type  = { name = "SSD" }
  image      = { id = data.cloudru_evolution_compute_image_collection.system.images[0].id }

  # Otherwise a newer image of that name would replace the disk.
  lifecycle {
    ignore_changes = [image]
  }
}
