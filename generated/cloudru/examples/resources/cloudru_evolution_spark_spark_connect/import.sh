terraform import cloudru_evolution_spark_spark_connect.example '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3/e5b83c70-94af-4e21-b6d8-0a7c2f95134e'
