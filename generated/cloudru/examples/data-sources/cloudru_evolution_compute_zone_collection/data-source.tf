data "cloudru_evolution_compute_zone_collection" "example" {
  project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
}

output "open_zones" {
  value = [for zone in data.cloudru_evolution_compute_zone_collection.example.zones : zone.name if zone.enabled]
}
