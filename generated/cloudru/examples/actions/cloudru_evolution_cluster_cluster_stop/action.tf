action "cloudru_evolution_cluster_cluster_stop" "example" {
  config {
    id = "0d94e6b2-31c7-4a85-bf20-7e5a9c41d368"
  }
}
