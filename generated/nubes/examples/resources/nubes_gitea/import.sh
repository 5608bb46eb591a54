terraform import nubes_gitea.example '0c7f2d9e-5b41-4a63-8e17-d2a9f6b3c480'
