version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot, auth: []}
resources:
  site:
    create: {path: /site, method: PUT}
    read: {path: /site, method: GET}
    schema:
      attributes:
        add: {tags: {type: list(string), wire: tags, ordered: true, example: [a]}}
        overrides: {tags: {description: Labels.}}
