version: 1
provider:
  name: depot
  auth: [{type: bearer}]
  # An overlay needs this for p.Argument.
  arguments: {token: {description: Mine.}}
resources:
  site:
    create: {path: /site, method: PUT}
    read: {path: /site, method: GET}
    schema:
      attributes:
        overrides:
          doorCode: {description: It opens the door.}
          door_code: {sensitive: true}
