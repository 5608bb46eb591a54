# A spec patch for the vendor's open-api.yaml of release 1.5.0.
overlay: 1.0.0
info: {title: Corrections to the Meilisearch description, version: "1"}
actions:
  - description: The default server is a public host.
    target: $.servers
    remove: true
  - description: The path's placeholder has another name than its parameter.
    target: $.paths['/keys/{uid_or_key}'].get.parameters[?@.name == 'uidOrKey']
    update: {name: uid_or_key}
