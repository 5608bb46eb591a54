data "cloudru_evolution_compute_image_collection" "example" {
  project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  filter     = "ubuntu"
}

output "newest_ubuntu" {
  value = data.cloudru_evolution_compute_image_collection.example.images[0].name
}
