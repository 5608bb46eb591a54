openapi: 3.1.0
info: {title: Lab, version: "1"}
servers: [{url: "http://api.lab.invalid"}]
security: [{oauth: [read]}]
paths:
  /a: {get: {responses: &ok {"200": {description: ok, content: {application/json: {schema: {properties: {name: {type: string}}}}}}}}}
  /b: {get: {security: [{digest: []}], responses: *ok}}
  /c: {get: {security: [{admin: [root]}], responses: *ok}}
  /d: {get: {security: [{nosuch: []}], responses: *ok}}
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: "http://id.lab.invalid/token", scopes: {}}}}
    admin: {type: oauth2, flows: {clientCredentials: {tokenUrl: "http://admin.lab.invalid/token", scopes: {}}}}
    digest: {type: http, scheme: digest}
