openapi: 3.1.0
info: {title: Other, version: "1"}
servers: [{url: "http://other.lab.invalid"}]
paths:
  /e: {get: {security: [{OAuth2: [other.read]}], responses: &ok {"200": {description: ok, content: {application/json: {schema: {properties: {name: {type: string}}}}}}}}}
  /f: {get: {security: [{basic: []}], responses: *ok}}
components:
  securitySchemes:
    OAuth2: {type: oauth2, flows: {clientCredentials: {tokenUrl: "http://id.lab.invalid/token", scopes: {}}}}
    basic: {type: http, scheme: basic}
