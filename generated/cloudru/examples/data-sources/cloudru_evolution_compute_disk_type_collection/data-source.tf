data "cloudru_evolution_compute_disk_type_collection" "example" {
  project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  filter     = "name=SSD"
}

output "largest_ssd" {
  value = data.cloudru_evolution_compute_disk_type_collection.example.disk_types[0].max_size
}
