# An imaginary API with every habit of docs/recipes.md.
openapi: 3.0.3
info: {title: Habits, version: "1"}
servers: [{url: "https://habits.invalid"}]
x-parts:
  text: &text {type: string}
  id: &id {name: id, in: path, required: true, schema: *text}
  server: &server {description: The server., content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}}
  batch: &batch {description: Servers., content: {application/json: {schema: {properties: {items: {type: array, items: {$ref: "#/components/schemas/Server"}}}}}}}
  policy: &policy {description: The policy., content: {application/json: {schema: {properties: {keepDays: {type: integer}}}}}}
  firewall: &firewall {description: The firewall., content: {application/json: {schema: {properties: {rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}}}}}}
  byID: &byID {required: true, content: {application/json: {schema: {required: [id], properties: {id: *text}}}}}
  done: &done {204: {description: Done.}}
  started: &started {202: {description: Started., content: {application/json: {schema: {properties: {jobId: *text}}}}}}
paths:
  /servers:
    get: {responses: {200: *batch}}
    post: {requestBody: *server, responses: {201: *server}}
  /servers/batch: {post: {requestBody: *batch, responses: {201: *batch}}}
  /servers/import: {post: {requestBody: *server, responses: {201: {description: Made., headers: {X-Server-Id: {schema: *text}}}}}}
  /servers/get: {post: {requestBody: *byID, responses: {200: *server}}}
  /servers/delete: {post: {requestBody: *byID, responses: *done}}
  /servers/{id}:
    parameters: [*id]
    get: {responses: {200: *server}}
    put: {parameters: [{name: If-Match, in: header, schema: *text}], requestBody: *server, responses: {200: *server}}
    patch: {requestBody: *server, responses: {200: *server}}
    delete: {responses: *done}
  /servers/{id}/fields:
    patch:
      parameters: [*id]
      requestBody: {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}}}
      responses: {200: *server}
  /servers/{id}/resize:
    post:
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {required: [size], properties: {size: {type: integer}}}}}}
      responses: *done
  /servers/{id}/actions:
    post:
      parameters: [*id]
      requestBody: {content: {application/json: {schema: {required: [type], properties: {type: *text, sizeGb: {type: integer}}}}}}
      responses: *started
  /servers/{id}/start: {post: {parameters: [*id], responses: *done}}
  /servers/{id}/rotate-key: {post: {parameters: [*id], responses: {200: *server}}}
  /servers/{id}/stop: {post: {parameters: [*id], responses: *done}}
  /servers/{id}/retire: {post: {parameters: [*id], responses: {202: {description: Started., headers: {Location: {schema: *text}}}}}}
  /servers/{id}/lock: {parameters: [*id], put: {responses: *done}, delete: {responses: *done}}
  /servers/{id}/tags/{tag}: {parameters: [*id, {<<: *id, name: tag}], put: {responses: *done}, delete: {responses: *done}}
  /servers/{id}/backup-policy:
    parameters: [*id]
    get: {responses: {200: *policy}}
    put: {requestBody: *policy, responses: *done}
  /jobs/{id}: {get: {parameters: [*id], responses: {200: {description: The job., content: {application/json: {schema: {properties: {phase: *text}}}}}}}}
  /firewall:
    get: {responses: {200: *firewall}}
    put: {requestBody: *firewall, responses: *done}
  /teams/{team}/members:
    get:
      parameters: [{<<: *id, name: team}]
      responses: {200: {description: Logins., content: {application/json: {schema: {type: array, items: *text}}}}}
  /teams/{team}/members/{login}:
    parameters: [{<<: *id, name: team}, {<<: *id, name: login}]
    get: {responses: *done}
    put: {responses: *done}
    delete: {responses: *done}
components:
  schemas:
    Server:
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: *text
        note: *text
        size: {type: integer}
        zoneId: *text
        kind: {type: string, enum: [virtual, metal]}
        rank: {type: integer}
        active: {type: boolean}
        labels: {type: object, additionalProperties: *text}
        password: {properties: {value: *text}}
        apiKey: &given {type: string, readOnly: true}
        address: *given
        url: *given
        tags: {type: array, readOnly: true, items: *text}
        state: {type: string, readOnly: true, enum: [running, stopped, changing]}
        locked: {type: boolean, readOnly: true}
        deletedAt: {type: string, readOnly: true}
    Rule:
      required: [port]
      properties:
        port: {type: integer}
        note: *text
