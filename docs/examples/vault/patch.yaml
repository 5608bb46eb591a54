# A spec patch for what Vault 2.0 serves at /v1/sys/internal/specs/openapi?generic_mount_paths=true, with AppRole enabled.
overlay: 1.0.0
info: {title: Corrections to the Vault description, version: "1"}
actions:
  # Answers are wrapped in data. Entities have no answer at all, and are read much as they are written.
  - target: $.paths.*.*.responses['200'].content.*.schema['$ref']
    remove: true
  - target: $.paths['/sys/policies/acl/{name}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/PoliciesReadAclPolicyResponse"}}}}}}
  - target: $.paths['/sys/mounts/{path}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/MountsReadConfigurationResponse"}}}}}}
  - target: $.paths['/sys/auth/{path}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/AuthReadConfigurationResponse"}}}}}}
  - target: $.paths['/auth/{approle_mount_path}/role/{role_name}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/AppRoleReadRoleResponse"}}}}}}
  - target: $.paths['/auth/{approle_mount_path}/role/{role_name}/role-id'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/AppRoleReadRoleIdResponse"}}}}}}
  - target: $.paths['/auth/{approle_mount_path}/role/{role_name}/secret-id'].post.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/AppRoleWriteSecretIdResponse"}}}}}}
  - target: $.paths['/identity/entity/id/{id}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/EntityCreateRequest"}}}}}}
  - target: $.paths['/identity/entity/name/{name}'].get.responses['200']
    update: {content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/EntityCreateRequest"}}}}}}

  - description: Maps of text are declared as any object.
    target: $.components.schemas.*.properties[?@.format == 'kvpairs']
    update: {additionalProperties: {type: string}}
  - description: The times that tune sets are read under config, in seconds.
    target: $.components.schemas['MountsReadConfigurationResponse', 'AuthReadConfigurationResponse'].properties.config
    update: {properties: {default_lease_ttl: {type: integer}, max_lease_ttl: {type: integer}}}
  - description: The peer gives these times in seconds, which Vault takes too.
    target: $.components.schemas.MountsTuneConfigurationParametersRequest.properties['default_lease_ttl', 'max_lease_ttl']
    update: {type: integer}
  - description: A role's times are read in seconds, and may be written so.
    target: $.components.schemas['AppRoleWriteRoleRequest', 'AppRoleReadRoleResponse'].properties[?@.format == 'duration']
    update: {type: integer, format: int64}
