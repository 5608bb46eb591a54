terraform import cloudru_evolution_cluster_cluster.example '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'
