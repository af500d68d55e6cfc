openapi: 3.0.3
info:
  title: Memos REST API
  version: 26.11.3
  description: 'Our own description of the API of Memos 26.11.2, with the additions of 26.11.3 (tag suggestions
    and AI settings), whose exact field names are unconfirmed. It was written for memos-toolkit and is not
    upstream''s file, though it keeps upstream''s operation ids, paths, names and `required` lists so that
    the two can be compared. It has not been checked against a running server of this release. Authenticate
    with `Authorization: Bearer TOKEN`. The file routes under /file are outside it.'
tags:
- name: AIService
- name: AttachmentService
- name: AuthService
- name: IdentityProviderService
- name: InstanceService
- name: MemoService
- name: SpaceService
- name: UserService
paths:
  /api/ai:transcribe:
    post:
      tags:
      - AIService
      operationId: AIService_Transcribe
      description: Turn a recording into text with the instance's AI provider.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TranscribeRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TranscribeResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/attachments:
    get:
      tags:
      - AttachmentService
      operationId: AttachmentService_ListAttachments
      description: List the files of every memo the caller can read, and the caller's unattached files.
      parameters:
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      - name: filter
        in: query
        schema:
          type: string
        description: A CEL expression over `filename`, `mime_type` and `create_time`.
      - name: orderBy
        in: query
        schema:
          type: string
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListAttachmentsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - AttachmentService
      operationId: AttachmentService_CreateAttachment
      description: Upload a file as base64 inside JSON. Set `memo` to attach it in the same step.
      parameters:
      - name: attachmentId
        in: query
        schema:
          type: string
        description: 'An id of your choice: up to 36 ASCII letters, digits and inner hyphens.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Attachment'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attachment'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/attachments/{attachment}:
    get:
      tags:
      - AttachmentService
      operationId: AttachmentService_GetAttachment
      description: Read a file's details. Its bytes are under /file/attachments/. Needs no token on a public
        instance.
      parameters:
      - name: attachment
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attachment'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - AttachmentService
      operationId: AttachmentService_UpdateAttachment
      description: Rename a file. The only mask path is `filename`.
      parameters:
      - name: attachment
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Attachment'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attachment'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - AttachmentService
      operationId: AttachmentService_DeleteAttachment
      description: Delete a file for good.
      parameters:
      - name: attachment
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/attachments:batchDelete:
    post:
      tags:
      - AttachmentService
      operationId: AttachmentService_BatchDeleteAttachments
      description: Delete up to 100 files for good, all or none.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchDeleteAttachmentsRequest'
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/attachments:upload:
    post:
      tags:
      - AttachmentService
      operationId: AttachmentService_UploadAttachment
      description: Send one chunk of a file. Begin with `spec`, go on with `uploadId`, end with `finishWrite`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UploadAttachmentRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UploadAttachmentResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/auth/me:
    get:
      tags:
      - AuthService
      operationId: AuthService_GetCurrentUser
      description: Read the token's user. This is how to check a token, since elsewhere a bad one counts as
        none.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GetCurrentUserResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/auth/refresh:
    post:
      tags:
      - AuthService
      operationId: AuthService_RefreshToken
      description: Trade the refresh cookie for a new short-lived token. A personal access token is simpler.
        Needs no token.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RefreshTokenRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RefreshTokenResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/auth/signin:
    post:
      tags:
      - AuthService
      operationId: AuthService_SignIn
      description: Trade a password or an SSO code for a short-lived token. Needs no token.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignInRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignInResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/auth/signout:
    post:
      tags:
      - AuthService
      operationId: AuthService_SignOut
      description: End the sign-in.
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/identity-providers:
    get:
      tags:
      - IdentityProviderService
      operationId: IdentityProviderService_ListIdentityProviders
      description: List the SSO providers. Needs no token.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListIdentityProvidersResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - IdentityProviderService
      operationId: IdentityProviderService_CreateIdentityProvider
      description: Add an SSO provider. For instance admins only.
      parameters:
      - name: identityProviderId
        in: query
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IdentityProvider'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentityProvider'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/identity-providers/{identity-provider}:
    get:
      tags:
      - IdentityProviderService
      operationId: IdentityProviderService_GetIdentityProvider
      description: Read an SSO provider.
      parameters:
      - name: identity-provider
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentityProvider'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - IdentityProviderService
      operationId: IdentityProviderService_UpdateIdentityProvider
      description: Change an SSO provider. For instance admins only.
      parameters:
      - name: identity-provider
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IdentityProvider'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IdentityProvider'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - IdentityProviderService
      operationId: IdentityProviderService_DeleteIdentityProvider
      description: Remove an SSO provider. For instance admins only.
      parameters:
      - name: identity-provider
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/profile:
    get:
      tags:
      - InstanceService
      operationId: InstanceService_GetInstanceProfile
      description: Read the instance's version and access mode. Needs no token.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceProfile'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/configuration:
    get:
      tags:
      - InstanceService
      operationId: InstanceService_GetConfigurationStatus
      description: Read which settings come from configuration files. For instance admins only.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConfigurationStatus'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/stats:
    get:
      tags:
      - InstanceService
      operationId: InstanceService_GetInstanceStats
      description: Read how much space the database and local files take. For instance admins only.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceStats'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/settings/{setting}:
    get:
      tags:
      - InstanceService
      operationId: InstanceService_GetInstanceSetting
      description: Read one instance setting by its upper-case key. Some keys are closed to the public. Needs
        no token.
      parameters:
      - name: setting
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceSetting'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - InstanceService
      operationId: InstanceService_UpdateInstanceSetting
      description: Replace one instance setting whole, whatever the mask says. For instance admins only.
      parameters:
      - name: setting
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: Has no effect.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InstanceSetting'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstanceSetting'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/settings:batchGet:
    post:
      tags:
      - InstanceService
      operationId: InstanceService_BatchGetInstanceSettings
      description: Read several instance settings. One refused key fails the call. Needs no token.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchGetInstanceSettingsRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchGetInstanceSettingsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/instance/settings/notification:testEmail:
    post:
      tags:
      - InstanceService
      operationId: InstanceService_TestInstanceEmailSetting
      description: Send a trial e-mail. For instance admins only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestInstanceEmailSettingRequest'
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos:
    get:
      tags:
      - MemoService
      operationId: MemoService_ListMemos
      description: List the memos the caller can read, other people's included. Comments are listed too, unless
        the filter has `parent == null`. Needs no token on a public instance.
      parameters:
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
        description: 50 by default, 1000 at most. The first page's size holds for the rest.
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      - name: filter
        in: query
        schema:
          type: string
        description: A CEL expression, such as `"work" in tags && content.contains("plan")`.
      - name: orderBy
        in: query
        schema:
          type: string
        description: '`pinned`, `create_time` or `update_time`, with `asc` or `desc` (the default), joined
          by commas.'
      - name: showDeleted
        in: query
        schema:
          type: boolean
        description: Has no effect.
      - name: state
        in: query
        schema:
          type: string
          format: enum
          enum:
          - STATE_UNSPECIFIED
          - NORMAL
          - ARCHIVED
        description: '`ARCHIVED` lists the caller''s archived memos instead. No call lists both states.'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemosResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - MemoService
      operationId: MemoService_CreateMemo
      description: Create a memo, private by default, or with `parent` a comment. `pinned` and `state` are
        ignored.
      parameters:
      - name: memoId
        in: query
        schema:
          type: string
        description: 'An id of your choice: up to 36 ASCII letters, digits and inner hyphens.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Memo'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memo'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}:
    get:
      tags:
      - MemoService
      operationId: MemoService_GetMemo
      description: Read a memo or a comment. Needs no token on a public instance.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memo'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - MemoService
      operationId: MemoService_UpdateMemo
      description: Change the masked fields of a memo. A masked field that the body lacks is cleared; for
        `attachments` that deletes the files.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Memo'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memo'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - MemoService
      operationId: MemoService_DeleteMemo
      description: Delete a memo, its files and its whole comment thread for good.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: force
        in: query
        schema:
          type: boolean
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/attachments:
    get:
      tags:
      - MemoService
      operationId: MemoService_ListMemoAttachments
      description: List a memo's files, all in one page. Needs no token on a public instance.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoAttachmentsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - MemoService
      operationId: MemoService_SetMemoAttachments
      description: Replace a memo's files. Those left out are deleted for good.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetMemoAttachmentsRequest'
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/reactions:
    get:
      tags:
      - MemoService
      operationId: MemoService_ListMemoReactions
      description: List a memo's reactions, all in one page. Needs no token on a public instance.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoReactionsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - MemoService
      operationId: MemoService_UpsertMemoReaction
      description: React to a memo. Repeating a reaction changes nothing.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpsertMemoReactionRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reaction'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/reactions/{reaction}:
    delete:
      tags:
      - MemoService
      operationId: MemoService_DeleteMemoReaction
      description: Take a reaction back.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: reaction
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/relations:
    get:
      tags:
      - MemoService
      operationId: MemoService_ListMemoRelations
      description: List a memo's relations in both directions. Needs no token on a public instance.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoRelationsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - MemoService
      operationId: MemoService_SetMemoRelations
      description: Replace a memo's outgoing references.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetMemoRelationsRequest'
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/shares:
    get:
      tags:
      - MemoService
      operationId: MemoService_ListMemoShares
      description: List a memo's share links.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoSharesResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - MemoService
      operationId: MemoService_CreateMemoShare
      description: Make a link with which anyone can read the memo, even a private one.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemoShare'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoShare'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/{memo}/shares/{share}:
    delete:
      tags:
      - MemoService
      operationId: MemoService_DeleteMemoShare
      description: Revoke a share link.
      parameters:
      - name: memo
        in: path
        required: true
        schema:
          type: string
      - name: share
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/shares/{shareToken}/memo:
    get:
      tags:
      - MemoService
      operationId: MemoService_GetSharedMemo
      description: Read the memo behind a share token. Needs no token.
      parameters:
      - name: shareToken
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memo'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/-/linkMetadata:
    get:
      tags:
      - MemoService
      operationId: MemoService_GetLinkMetadata
      description: Have the server fetch a web page's title and picture. Needs no token on a public instance.
      parameters:
      - name: url
        in: query
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkMetadata'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/memos/-/linkMetadata:batchGet:
    post:
      tags:
      - MemoService
      operationId: MemoService_BatchGetLinkMetadata
      description: Have the server fetch the titles and pictures of up to ten web pages. Needs no token on
        a public instance.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchGetLinkMetadataRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchGetLinkMetadataResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_ListSpaces
      description: List the caller's Spaces.
      parameters:
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListSpacesResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - SpaceService
      operationId: SpaceService_CreateSpace
      description: Create a Space.
      parameters:
      - name: spaceId
        in: query
        schema:
          type: string
        description: 'An id of your choice: up to 36 ASCII letters, digits and inner hyphens.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Space'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Space'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_GetSpace
      description: Read a Space. Outsiders get 404.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Space'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - SpaceService
      operationId: SpaceService_UpdateSpace
      description: Change a Space's `title`, `description` or `icon`.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Space'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Space'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - SpaceService
      operationId: SpaceService_DeleteSpace
      description: Delete a Space and, for good, every memo in it, whoever wrote it.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/invitations:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_ListSpaceInvitations
      description: List a Space's invitations.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListSpaceInvitationsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - SpaceService
      operationId: SpaceService_CreateSpaceInvitation
      description: Invite a user to a Space.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SpaceInvitation'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpaceInvitation'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/invitations/{invitation}:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_GetSpaceInvitation
      description: Read an invitation by the invitee's username.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: invitation
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpaceInvitation'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - SpaceService
      operationId: SpaceService_DeleteSpaceInvitation
      description: Withdraw an invitation.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: invitation
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/invitations/{invitation}:accept:
    post:
      tags:
      - SpaceService
      operationId: SpaceService_AcceptSpaceInvitation
      description: Join a Space one was invited to.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: invitation
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AcceptSpaceInvitationRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpaceMember'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/invitations/{invitation}:decline:
    post:
      tags:
      - SpaceService
      operationId: SpaceService_DeclineSpaceInvitation
      description: Turn an invitation down.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: invitation
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeclineSpaceInvitationRequest'
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/members:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_ListSpaceMembers
      description: List a Space's members.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListSpaceMembersResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/spaces/{space}/members/{member}:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_GetSpaceMember
      description: Read a membership by username.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: member
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpaceMember'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - SpaceService
      operationId: SpaceService_UpdateSpaceMember
      description: Change a member's `role`.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: member
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SpaceMember'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpaceMember'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - SpaceService
      operationId: SpaceService_DeleteSpaceMember
      description: Remove a member. The last admin cannot go.
      parameters:
      - name: space
        in: path
        required: true
        schema:
          type: string
      - name: member
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/spaceInvitations:
    get:
      tags:
      - SpaceService
      operationId: SpaceService_ListUserSpaceInvitations
      description: List the invitations a user has received.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUserSpaceInvitationsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users:
    get:
      tags:
      - UserService
      operationId: UserService_ListUsers
      description: List accounts. The only filter is `username == "NAME"`. For instance admins only.
      parameters:
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      - name: filter
        in: query
        schema:
          type: string
      - name: showDeleted
        in: query
        schema:
          type: boolean
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUsersResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - UserService
      operationId: UserService_CreateUser
      description: Register an account. The first one is an admin. Needs no token.
      parameters:
      - name: userId
        in: query
        schema:
          type: string
      - name: validateOnly
        in: query
        schema:
          type: boolean
        description: Check the request and change nothing.
      - name: requestId
        in: query
        schema:
          type: string
        description: Has no effect.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/User'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users:batchGet:
    post:
      tags:
      - UserService
      operationId: UserService_BatchGetUsers
      description: Read several accounts. Needs no token on a public instance.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchGetUsersRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchGetUsersResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}:
    get:
      tags:
      - UserService
      operationId: UserService_GetUser
      description: Read an account by username. There is no `me`. Needs no token on a public instance.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: readMask
        in: query
        schema:
          type: string
          format: field-mask
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - UserService
      operationId: UserService_UpdateUser
      description: Change the masked fields of an account.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      - name: allowMissing
        in: query
        schema:
          type: boolean
        description: Has no effect.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/User'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - UserService
      operationId: UserService_DeleteUser
      description: Delete an account.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: force
        in: query
        schema:
          type: boolean
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}:getStats:
    get:
      tags:
      - UserService
      operationId: UserService_GetUserStats
      description: Count a user's unarchived memos and their tags. Comments count, unless the filter has `parent
        == null`. Needs no token on a public instance.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: filter
        in: query
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserStats'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/stats:
    get:
      tags:
      - UserService
      operationId: UserService_ListUserStats
      description: Count memos and tags, comments included, for one user or with `-` for all. Needs no token
        on a public instance.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: filter
        in: query
        schema:
          type: string
      - name: state
        in: query
        schema:
          type: string
          format: enum
          enum:
          - STATE_UNSPECIFIED
          - NORMAL
          - ARCHIVED
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUserStatsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/usage:
    get:
      tags:
      - UserService
      operationId: UserService_GetUserUsage
      description: Read a user's usage and quotas.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserUsage'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}:importMemos:
    post:
      tags:
      - UserService
      operationId: UserService_ImportMemos
      description: Send one chunk of an exported ZIP. Records fail one by one under a 200, so check the report.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ImportMemosRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportMemosResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/linkedIdentities:
    get:
      tags:
      - UserService
      operationId: UserService_ListLinkedIdentities
      description: List a user's SSO identities.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListLinkedIdentitiesResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - UserService
      operationId: UserService_CreateLinkedIdentity
      description: Tie an SSO identity to a user.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateLinkedIdentityRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkedIdentity'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/linkedIdentities/{linkedIdentity}:
    get:
      tags:
      - UserService
      operationId: UserService_GetLinkedIdentity
      description: Read an SSO identity.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: linkedIdentity
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkedIdentity'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - UserService
      operationId: UserService_DeleteLinkedIdentity
      description: Untie an SSO identity.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: linkedIdentity
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/notifications:
    get:
      tags:
      - UserService
      operationId: UserService_ListUserNotifications
      description: List a user's notifications, all in one page.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      - name: filter
        in: query
        schema:
          type: string
        description: Has no effect.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUserNotificationsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/notifications/{notification}:
    patch:
      tags:
      - UserService
      operationId: UserService_UpdateUserNotification
      description: Change a notification's `status`.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: notification
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserNotification'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserNotification'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - UserService
      operationId: UserService_DeleteUserNotification
      description: Delete a notification.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: notification
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/personalAccessTokens:
    get:
      tags:
      - UserService
      operationId: UserService_ListPersonalAccessTokens
      description: List a user's access tokens, without their secrets.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListPersonalAccessTokensResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - UserService
      operationId: UserService_CreatePersonalAccessToken
      description: Make an access token with all of the user's rights. Its secret is shown once.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreatePersonalAccessTokenRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatePersonalAccessTokenResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/personalAccessTokens/{personalAccessToken}:
    delete:
      tags:
      - UserService
      operationId: UserService_DeletePersonalAccessToken
      description: Revoke an access token.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: personalAccessToken
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/settings:
    get:
      tags:
      - UserService
      operationId: UserService_ListUserSettings
      description: List a user's settings, all in one page.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: pageSize
        in: query
        schema:
          type: integer
          format: int32
      - name: pageToken
        in: query
        schema:
          type: string
        description: The previous page's `nextPageToken`. Send the other parameters again with it.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUserSettingsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/settings/{setting}:
    get:
      tags:
      - UserService
      operationId: UserService_GetUserSetting
      description: Read one user setting by its upper-case key, such as `GENERAL`.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: setting
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserSetting'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - UserService
      operationId: UserService_UpdateUserSetting
      description: Change the masked fields of a user setting.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: setting
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserSetting'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserSetting'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/views:
    get:
      tags:
      - UserService
      operationId: UserService_ListMemoViews
      description: List a user's saved filters.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListMemoViewsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - UserService
      operationId: UserService_CreateMemoView
      description: Save a filter.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: validateOnly
        in: query
        schema:
          type: boolean
        description: Check the request and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemoView'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoView'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/views/{view}:
    get:
      tags:
      - UserService
      operationId: UserService_GetMemoView
      description: Read a saved filter.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: view
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoView'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    patch:
      tags:
      - UserService
      operationId: UserService_UpdateMemoView
      description: Change a saved filter's `title`, `filter` or `icon`.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: view
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemoView'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemoView'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - UserService
      operationId: UserService_DeleteMemoView
      description: Delete a saved filter.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: view
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/views:reorder:
    post:
      tags:
      - UserService
      operationId: UserService_ReorderMemoViews
      description: Put the saved filters in order. Name each exactly once.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReorderMemoViewsRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReorderMemoViewsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/webhooks:
    get:
      tags:
      - UserService
      operationId: UserService_ListUserWebhooks
      description: List a user's webhooks.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListUserWebhooksResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    post:
      tags:
      - UserService
      operationId: UserService_CreateUserWebhook
      description: Add a webhook.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserWebhook'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserWebhook'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/webhooks/{webhook}:
    patch:
      tags:
      - UserService
      operationId: UserService_UpdateUserWebhook
      description: Change a webhook's `url`, `display_name` or `signing_secret`.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: webhook
        in: path
        required: true
        schema:
          type: string
      - name: updateMask
        in: query
        schema:
          type: string
          format: field-mask
        description: The fields to change, in snake_case, joined by commas. Always send it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserWebhook'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserWebhook'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
    delete:
      tags:
      - UserService
      operationId: UserService_DeleteUserWebhook
      description: Remove a webhook.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: webhook
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content: {}
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/users/{user}/webhooks/{webhook}:getSigningSecret:
    get:
      tags:
      - UserService
      operationId: UserService_GetUserWebhookSigningSecret
      description: Read the secret that signs a webhook's calls.
      parameters:
      - name: user
        in: path
        required: true
        schema:
          type: string
      - name: webhook
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GetUserWebhookSigningSecretResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /api/ai:suggestTags:
    post:
      tags:
      - AIService
      operationId: AIService_SuggestTags
      description: Ask the instance's text model for up to three tags. New in 26.11.3.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuggestTagsRequest'
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestTagsResponse'
        default:
          description: Failure.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
components:
  schemas:
    AcceptSpaceInvitationRequest:
      type: object
      description: The body of AcceptSpaceInvitation.
      required:
      - name
      properties:
        name:
          type: string
    Attachment:
      type: object
      description: A stored file.
      required:
      - filename
      - type
      properties:
        name:
          type: string
          description: '`attachments/ID`.'
        creator:
          type: string
          readOnly: true
        filename:
          type: string
        type:
          type: string
          description: The MIME type, guessed if empty.
        content:
          type: string
          format: bytes
          writeOnly: true
          description: Base64. It comes back empty; the bytes are under /file/attachments/.
        externalLink:
          type: string
          description: If set, fetch the bytes from here, and without the token.
        motionMedia:
          $ref: '#/components/schemas/MotionMedia'
        mediaMetadata:
          $ref: '#/components/schemas/MediaMetadata'
        memo:
          type: string
          description: '`memos/ID`. Leave it out for no memo; an empty string is refused.'
        size:
          type: string
          readOnly: true
          description: A 64-bit integer, as a decimal string.
        createTime:
          type: string
          format: date-time
          readOnly: true
    BatchDeleteAttachmentsRequest:
      type: object
      description: The body of BatchDeleteAttachments.
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
    BatchGetInstanceSettingsRequest:
      type: object
      description: The body of BatchGetInstanceSettings.
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
    BatchGetInstanceSettingsResponse:
      type: object
      description: The answer of BatchGetInstanceSettings.
      properties:
        instanceSettings:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSetting'
    BatchGetLinkMetadataRequest:
      type: object
      description: The body of BatchGetLinkMetadata.
      required:
      - urls
      properties:
        urls:
          type: array
          items:
            type: string
    BatchGetLinkMetadataResponse:
      type: object
      description: The answer of BatchGetLinkMetadata.
      properties:
        linkMetadata:
          type: array
          items:
            $ref: '#/components/schemas/LinkMetadata'
    BatchGetUsersRequest:
      type: object
      description: The body of BatchGetUsers.
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
          description: Full names, such as `users/alice`.
    BatchGetUsersResponse:
      type: object
      description: The answer of BatchGetUsers.
      properties:
        users:
          type: array
          items:
            $ref: '#/components/schemas/User'
    Color:
      type: object
      description: A colour whose parts run from 0 to 1.
      properties:
        red:
          type: number
          format: float
        green:
          type: number
          format: float
        blue:
          type: number
          format: float
        alpha:
          type: number
          format: float
    ConfigurationStatus:
      type: object
      description: The configuration that was last applied.
      properties:
        serial:
          type: string
          description: A 64-bit integer, as a decimal string.
        configDigest:
          type: string
        appliedBy:
          type: string
        version:
          type: string
        managedResources:
          type: array
          items:
            $ref: '#/components/schemas/ConfigurationStatus_ManagedResource'
        applyTime:
          type: string
          format: date-time
    ConfigurationStatus_ManagedResource:
      type: object
      description: A resource that a configuration file controls.
      properties:
        resource:
          type: string
        source:
          type: string
        managedFields:
          type: array
          items:
            type: string
        ignoredFields:
          type: array
          items:
            type: string
    CreateLinkedIdentityRequest:
      type: object
      description: The body of CreateLinkedIdentity.
      required:
      - parent
      - identityProvider
      - code
      - redirectUri
      properties:
        parent:
          type: string
        identityProvider:
          type: string
        code:
          type: string
        redirectUri:
          type: string
        codeVerifier:
          type: string
    CreatePersonalAccessTokenRequest:
      type: object
      description: The body of CreatePersonalAccessToken.
      required:
      - parent
      properties:
        parent:
          type: string
        description:
          type: string
        expiresInDays:
          type: integer
          format: int32
          description: 0 means never.
    CreatePersonalAccessTokenResponse:
      type: object
      description: The answer of CreatePersonalAccessToken.
      properties:
        personalAccessToken:
          $ref: '#/components/schemas/PersonalAccessToken'
        token:
          type: string
    DeclineSpaceInvitationRequest:
      type: object
      description: The body of DeclineSpaceInvitation.
      required:
      - name
      properties:
        name:
          type: string
    FieldMapping:
      type: object
      description: Which of a provider's claims fill which account fields.
      properties:
        identifier:
          type: string
        displayName:
          type: string
        email:
          type: string
        avatarUrl:
          type: string
    GeneralSetting_CustomProfile:
      type: object
      description: The instance's title and logo.
      properties:
        title:
          type: string
        description:
          type: string
        logoUrl:
          type: string
    GetCurrentUserResponse:
      type: object
      description: The answer of GetCurrentUser.
      properties:
        user:
          $ref: '#/components/schemas/User'
    GetUserWebhookSigningSecretResponse:
      type: object
      description: The answer of GetUserWebhookSigningSecret.
      properties:
        signingSecret:
          type: string
    GoogleProtobufAny:
      type: object
      description: A detail of an error, whose other keys depend on `@type`.
      properties:
        '@type':
          type: string
      additionalProperties: true
    IdentityProvider:
      type: object
      description: An SSO provider.
      required:
      - type
      - title
      - config
      properties:
        name:
          type: string
        type:
          type: string
          format: enum
          enum:
          - TYPE_UNSPECIFIED
          - OAUTH2
        title:
          type: string
        identifierFilter:
          type: string
        config:
          $ref: '#/components/schemas/IdentityProviderConfig'
    IdentityProviderConfig:
      type: object
      description: How an SSO provider is reached.
      properties:
        oauth2Config:
          $ref: '#/components/schemas/OAuth2Config'
    ImportMemosIssue:
      type: object
      description: A problem with one imported memo.
      properties:
        memoUid:
          type: string
        message:
          type: string
    ImportMemosPlan:
      type: object
      description: What an import would do.
      properties:
        exportTime:
          type: string
          format: date-time
        exporter:
          type: string
        generator:
          type: string
        memoCount:
          type: integer
          format: int32
        attachmentCount:
          type: integer
          format: int32
        new:
          type: integer
          format: int32
        existing:
          type: integer
          format: int32
        renamed:
          type: integer
          format: int32
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ImportMemosIssue'
    ImportMemosReport:
      type: object
      description: What an import did.
      properties:
        created:
          type: integer
          format: int32
        updated:
          type: integer
          format: int32
        skipped:
          type: integer
          format: int32
        failed:
          type: integer
          format: int32
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ImportMemosIssue'
        failures:
          type: array
          items:
            $ref: '#/components/schemas/ImportMemosIssue'
    ImportMemosRequest:
      type: object
      description: One chunk of an import, with either `spec` or `uploadId`.
      required:
      - name
      - writeOffset
      properties:
        name:
          type: string
        spec:
          $ref: '#/components/schemas/ImportMemosSpec'
        uploadId:
          type: string
        writeOffset:
          type: string
          description: 0 at first, then the last `committedSize`. A 64-bit integer, as a decimal string.
        data:
          type: string
          format: bytes
          description: Base64 of at most `maxChunkSize` bytes.
        finishWrite:
          type: boolean
        conflictPolicy:
          type: string
          format: enum
          enum:
          - CONFLICT_POLICY_UNSPECIFIED
          - SKIP
          - REPLACE
          - DUPLICATE
        validateOnly:
          type: boolean
    ImportMemosResponse:
      type: object
      description: The answer of ImportMemos.
      properties:
        uploadId:
          type: string
        committedSize:
          type: string
          description: A 64-bit integer, as a decimal string.
        maxChunkSize:
          type: integer
          format: int32
        plan:
          $ref: '#/components/schemas/ImportMemosPlan'
        report:
          $ref: '#/components/schemas/ImportMemosReport'
    ImportMemosSpec:
      type: object
      description: The archive about to be sent.
      properties:
        totalSize:
          type: string
          description: The exact size in bytes. A 64-bit integer, as a decimal string.
    InstanceProfile:
      type: object
      description: What an instance says of itself.
      properties:
        version:
          type: string
          description: A source build may give no release number.
        commit:
          type: string
        demo:
          type: boolean
        instanceUrl:
          type: string
        accessMode:
          type: string
          format: enum
          enum:
          - INSTANCE_ACCESS_MODE_UNSPECIFIED
          - INSTANCE_ACCESS_MODE_PRIVATE
          - INSTANCE_ACCESS_MODE_PUBLIC
        needsSetup:
          type: boolean
        admin:
          $ref: '#/components/schemas/User'
        challenge:
          $ref: '#/components/schemas/InstanceProfile_Challenge'
        aiFeatures:
          $ref: '#/components/schemas/InstanceProfile_AIFeatures'
    InstanceProfile_AIFeatures:
      type: object
      description: Which AI features are on. New in 26.11.3.
      properties:
        transcription:
          type: boolean
        tagSuggestions:
          type: boolean
    InstanceProfile_Challenge:
      type: object
      description: The captcha that the instance uses.
      properties:
        provider:
          type: string
        siteKey:
          type: string
    InstanceSetting:
      type: object
      description: One of the instance's settings. Only the value that matches `name` is set.
      properties:
        name:
          type: string
        generalSetting:
          $ref: '#/components/schemas/InstanceSetting_GeneralSetting'
        storageSetting:
          $ref: '#/components/schemas/InstanceSetting_StorageSetting'
        tagsSetting:
          $ref: '#/components/schemas/InstanceSetting_TagsSetting'
        notificationSetting:
          $ref: '#/components/schemas/InstanceSetting_NotificationSetting'
        aiSetting:
          $ref: '#/components/schemas/InstanceSetting_AISetting'
        accessSetting:
          $ref: '#/components/schemas/InstanceSetting_AccessSetting'
        usageLimitsSetting:
          $ref: '#/components/schemas/InstanceSetting_UsageLimitsSetting'
    InstanceSetting_AIProviderConfig:
      type: object
      description: One AI provider and its key.
      required:
      - title
      - type
      properties:
        id:
          type: string
        title:
          type: string
        type:
          type: string
          format: enum
          enum:
          - AI_PROVIDER_TYPE_UNSPECIFIED
          - OPENAI
          - GEMINI
          - ANTHROPIC
          - DEEPSEEK
          - OPENROUTER
          - OLLAMA
          - OPENAI_COMPATIBLE
          - ANTHROPIC_COMPATIBLE
        endpoint:
          type: string
        apiKey:
          type: string
          writeOnly: true
        apiKeySet:
          type: boolean
          readOnly: true
        apiKeyHint:
          type: string
          readOnly: true
    InstanceSetting_AISetting:
      type: object
      description: AI providers and what they are used for.
      properties:
        providers:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSetting_AIProviderConfig'
        transcription:
          $ref: '#/components/schemas/InstanceSetting_TranscriptionConfig'
        textGeneration:
          $ref: '#/components/schemas/InstanceSetting_TextGenerationConfig'
    InstanceSetting_AccessSetting:
      type: object
      description: Whether visitors may read public memos.
      properties:
        accessMode:
          type: string
          format: enum
          enum:
          - INSTANCE_ACCESS_MODE_UNSPECIFIED
          - INSTANCE_ACCESS_MODE_PRIVATE
          - INSTANCE_ACCESS_MODE_PUBLIC
    InstanceSetting_GeneralSetting:
      type: object
      description: Sign-up rules, looks and the first day of the week.
      properties:
        customProfile:
          $ref: '#/components/schemas/GeneralSetting_CustomProfile'
        disallowUserRegistration:
          type: boolean
        disallowPasswordAuth:
          type: boolean
        disallowChangeUsername:
          type: boolean
        disallowChangeNickname:
          type: boolean
        weekStartDayOffset:
          type: integer
          format: int32
        additionalStyle:
          type: string
        additionalScript:
          type: string
    InstanceSetting_NotificationSetting:
      type: object
      description: How notices are delivered.
      properties:
        email:
          $ref: '#/components/schemas/NotificationSetting_EmailSetting'
    InstanceSetting_Storage:
      type: object
      description: One place to keep files.
      properties:
        id:
          type: string
        name:
          type: string
        type:
          type: string
          format: enum
          enum:
          - STORAGE_TYPE_UNSPECIFIED
          - DATABASE
          - LOCAL
          - S3
        s3Config:
          $ref: '#/components/schemas/Storage_S3Config'
    InstanceSetting_StorageSetting:
      type: object
      description: Where files are kept.
      properties:
        storages:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSetting_Storage'
        defaultStorageId:
          type: string
        filepathTemplate:
          type: string
        storageType:
          type: string
          format: enum
          enum:
          - STORAGE_TYPE_UNSPECIFIED
          - DATABASE
          - LOCAL
          - S3
        s3Config:
          $ref: '#/components/schemas/StorageSetting_S3Config'
    InstanceSetting_TagMetadata:
      type: object
      description: How a tag is shown.
      properties:
        backgroundColor:
          $ref: '#/components/schemas/Color'
        blurContent:
          type: boolean
    InstanceSetting_TagsSetting:
      type: object
      description: How tags are shown to everyone.
      properties:
        tags:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/InstanceSetting_TagMetadata'
    InstanceSetting_TextGenerationConfig:
      type: object
      description: The model that writes text. New in 26.11.3.
      required:
      - providerId
      - model
      properties:
        providerId:
          type: string
        model:
          type: string
    InstanceSetting_TranscriptionConfig:
      type: object
      description: The model that transcribes.
      required:
      - providerId
      - model
      properties:
        providerId:
          type: string
        model:
          type: string
        language:
          type: string
        prompt:
          type: string
    InstanceSetting_UsageLimitsSetting:
      type: object
      description: Quotas. The first entry that covers a user applies.
      properties:
        limits:
          type: array
          items:
            $ref: '#/components/schemas/UsageLimitsSetting_UsageLimit'
    InstanceStats:
      type: object
      description: The space an instance takes.
      properties:
        database:
          $ref: '#/components/schemas/InstanceStats_DatabaseStats'
        localStorageBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        generatedTime:
          type: string
          format: date-time
    InstanceStats_DatabaseStats:
      type: object
      description: The database's kind and size.
      properties:
        driver:
          type: string
        sizeBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
    LinkMetadata:
      type: object
      description: A web page's preview.
      properties:
        url:
          type: string
        title:
          type: string
        description:
          type: string
        image:
          type: string
    LinkedIdentity:
      type: object
      description: A user's account at an SSO provider.
      properties:
        name:
          type: string
        identityProvider:
          type: string
          readOnly: true
        externalUid:
          type: string
    ListAttachmentsResponse:
      type: object
      description: The answer of ListAttachments.
      properties:
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListIdentityProvidersResponse:
      type: object
      description: The answer of ListIdentityProviders.
      properties:
        identityProviders:
          type: array
          items:
            $ref: '#/components/schemas/IdentityProvider'
    ListLinkedIdentitiesResponse:
      type: object
      description: The answer of ListLinkedIdentities.
      properties:
        linkedIdentities:
          type: array
          items:
            $ref: '#/components/schemas/LinkedIdentity'
    ListMemoAttachmentsResponse:
      type: object
      description: The answer of ListMemoAttachments.
      properties:
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListMemoReactionsResponse:
      type: object
      description: The answer of ListMemoReactions.
      properties:
        reactions:
          type: array
          items:
            $ref: '#/components/schemas/Reaction'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListMemoRelationsResponse:
      type: object
      description: The answer of ListMemoRelations.
      properties:
        relations:
          type: array
          items:
            $ref: '#/components/schemas/MemoRelation'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListMemoSharesResponse:
      type: object
      description: The answer of ListMemoShares.
      properties:
        memoShares:
          type: array
          items:
            $ref: '#/components/schemas/MemoShare'
    ListMemoViewsResponse:
      type: object
      description: The answer of ListMemoViews.
      properties:
        memoViews:
          type: array
          items:
            $ref: '#/components/schemas/MemoView'
    ListMemosResponse:
      type: object
      description: The answer of ListMemos.
      properties:
        memos:
          type: array
          items:
            $ref: '#/components/schemas/Memo'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListPersonalAccessTokensResponse:
      type: object
      description: The answer of ListPersonalAccessTokens.
      properties:
        personalAccessTokens:
          type: array
          items:
            $ref: '#/components/schemas/PersonalAccessToken'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListSpaceInvitationsResponse:
      type: object
      description: The answer of ListSpaceInvitations.
      properties:
        spaceInvitations:
          type: array
          items:
            $ref: '#/components/schemas/SpaceInvitation'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListSpaceMembersResponse:
      type: object
      description: The answer of ListSpaceMembers.
      properties:
        spaceMembers:
          type: array
          items:
            $ref: '#/components/schemas/SpaceMember'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListSpacesResponse:
      type: object
      description: The answer of ListSpaces.
      properties:
        spaces:
          type: array
          items:
            $ref: '#/components/schemas/Space'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListUserNotificationsResponse:
      type: object
      description: The answer of ListUserNotifications.
      properties:
        notifications:
          type: array
          items:
            $ref: '#/components/schemas/UserNotification'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListUserSettingsResponse:
      type: object
      description: The answer of ListUserSettings.
      properties:
        userSettings:
          type: array
          items:
            $ref: '#/components/schemas/UserSetting'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListUserSpaceInvitationsResponse:
      type: object
      description: The answer of ListUserSpaceInvitations.
      properties:
        spaceInvitations:
          type: array
          items:
            $ref: '#/components/schemas/SpaceInvitation'
        nextPageToken:
          type: string
          description: Empty on the last page.
    ListUserStatsResponse:
      type: object
      description: The answer of ListUserStats.
      properties:
        userStats:
          type: array
          items:
            $ref: '#/components/schemas/UserStats'
    ListUserWebhooksResponse:
      type: object
      description: The answer of ListUserWebhooks.
      properties:
        webhooks:
          type: array
          items:
            $ref: '#/components/schemas/UserWebhook'
    ListUsersResponse:
      type: object
      description: The answer of ListUsers.
      properties:
        users:
          type: array
          items:
            $ref: '#/components/schemas/User'
        nextPageToken:
          type: string
          description: Empty on the last page.
    Location:
      type: object
      description: A place and its label.
      properties:
        placeholder:
          type: string
        latitude:
          type: number
          format: double
        longitude:
          type: number
          format: double
    MediaCaptureTime:
      type: object
      description: When a photo was taken, by the camera's clock.
      properties:
        localDateTime:
          type: string
        utcOffset:
          type: string
    MediaLocation:
      type: object
      description: Where a photo was taken.
      properties:
        latitude:
          type: number
          format: double
        longitude:
          type: number
          format: double
        altitudeMeters:
          type: number
          format: double
    MediaMetadata:
      type: object
      description: A picture's or video's dimensions, with either photo or video details.
      properties:
        width:
          type: integer
          format: int32
        height:
          type: integer
          format: int32
        photo:
          $ref: '#/components/schemas/PhotoMetadata'
        video:
          $ref: '#/components/schemas/VideoMetadata'
    Memo:
      type: object
      description: A note, or a comment on one.
      required:
      - content
      - visibility
      - state
      properties:
        name:
          type: string
          description: '`memos/ID`.'
        creator:
          type: string
          readOnly: true
          description: '`users/USERNAME`.'
        space:
          type: string
          description: '`spaces/ID`. Where a memo lies is independent of who may read it.'
        content:
          type: string
          description: Markdown. The length limit is in UTF-8 bytes, 8192 by default.
        location:
          $ref: '#/components/schemas/Location'
        visibility:
          type: string
          format: enum
          enum:
          - VISIBILITY_UNSPECIFIED
          - PRIVATE
          - PROTECTED
          - PUBLIC
          - SPACE
        state:
          type: string
          format: enum
          enum:
          - STATE_UNSPECIFIED
          - NORMAL
          - ARCHIVED
        pinned:
          type: boolean
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
          description: Writing this list deletes the files left out of it.
        relations:
          type: array
          items:
            $ref: '#/components/schemas/MemoRelation'
          description: Holds both directions when read. Only outgoing references may be written.
        reactions:
          type: array
          items:
            $ref: '#/components/schemas/Reaction'
          readOnly: true
        parent:
          type: string
          description: For a comment, the memo it answers.
        tags:
          type: array
          items:
            type: string
          readOnly: true
          description: Read from the content, without `#`. A nested tag brings its ancestors.
        property:
          allOf:
          - $ref: '#/components/schemas/Memo_Property'
          readOnly: true
        snippet:
          type: string
          readOnly: true
        createTime:
          type: string
          format: date-time
          description: Whole seconds. Set it on creation to backdate the memo.
        updateTime:
          type: string
          format: date-time
          description: Moves only when `update_time` is in the mask, so it does not reveal every change.
        commentCount:
          type: integer
          format: int32
          readOnly: true
          description: Direct, unarchived comments that the caller can read.
    MemoRelation:
      type: object
      description: A link from `memo` to `relatedMemo`.
      required:
      - memo
      - relatedMemo
      - type
      properties:
        memo:
          $ref: '#/components/schemas/MemoRelation_MemoRef'
        relatedMemo:
          $ref: '#/components/schemas/MemoRelation_MemoRef'
        type:
          type: string
          format: enum
          enum:
          - TYPE_UNSPECIFIED
          - REFERENCE
    MemoRelation_MemoRef:
      type: object
      description: One end of a relation.
      required:
      - name
      properties:
        name:
          type: string
        snippet:
          type: string
          readOnly: true
          description: Empty within a list of memos.
    MemoShare:
      type: object
      description: A link that opens a memo without an account.
      properties:
        name:
          type: string
          description: Its last segment is the secret token.
        createTime:
          type: string
          format: date-time
          readOnly: true
        expireTime:
          type: string
          format: date-time
          description: Without it the link never expires.
    MemoView:
      type: object
      description: A saved filter, private to its owner.
      required:
      - title
      - filter
      properties:
        name:
          type: string
        title:
          type: string
        filter:
          type: string
        icon:
          $ref: '#/components/schemas/MemoView_Icon'
    MemoView_Icon:
      type: object
      description: Either an emoji or the name of a Lucide icon.
      properties:
        emoji:
          type: string
        lucide:
          type: string
    Memo_Property:
      type: object
      description: What Memos derives from the content.
      properties:
        title:
          type: string
          description: Set only when the memo opens with a level-1 heading.
        hasLink:
          type: boolean
        hasCode:
          type: boolean
        hasTaskList:
          type: boolean
        hasIncompleteTasks:
          type: boolean
        hasInlineImage:
          type: boolean
    MotionMedia:
      type: object
      description: A file's part in a live or motion photo.
      properties:
        family:
          type: string
          format: enum
          enum:
          - MOTION_MEDIA_FAMILY_UNSPECIFIED
          - APPLE_LIVE_PHOTO
          - ANDROID_MOTION_PHOTO
        role:
          type: string
          format: enum
          enum:
          - MOTION_MEDIA_ROLE_UNSPECIFIED
          - STILL
          - VIDEO
          - CONTAINER
        groupId:
          type: string
        presentationTimestampUs:
          type: string
          description: A 64-bit integer, as a decimal string.
        hasEmbeddedVideo:
          type: boolean
    NotificationSetting_EmailSetting:
      type: object
      description: The outgoing mail server.
      properties:
        enabled:
          type: boolean
        smtpHost:
          type: string
        smtpPort:
          type: integer
          format: int32
        smtpUsername:
          type: string
        smtpPassword:
          type: string
          writeOnly: true
        useTls:
          type: boolean
        useSsl:
          type: boolean
        fromEmail:
          type: string
        fromName:
          type: string
        replyTo:
          type: string
    OAuth2Config:
      type: object
      description: An OAuth 2 client and its endpoints.
      properties:
        clientId:
          type: string
        clientSecret:
          type: string
        authUrl:
          type: string
        tokenUrl:
          type: string
        userInfoUrl:
          type: string
        scopes:
          type: array
          items:
            type: string
        fieldMapping:
          $ref: '#/components/schemas/FieldMapping'
    PersonalAccessToken:
      type: object
      description: An access token's details, without its secret.
      properties:
        name:
          type: string
        description:
          type: string
        createTime:
          type: string
          format: date-time
          readOnly: true
        expireTime:
          type: string
          format: date-time
        lastUseTime:
          type: string
          format: date-time
          readOnly: true
    PhotoMetadata:
      type: object
      description: Camera details.
      properties:
        captureTime:
          $ref: '#/components/schemas/MediaCaptureTime'
        location:
          $ref: '#/components/schemas/MediaLocation'
        sourceExifOrientation:
          type: integer
          format: int32
        cameraMake:
          type: string
        cameraModel:
          type: string
        lensModel:
          type: string
        fNumber:
          type: number
          format: double
        exposureTimeSeconds:
          type: number
          format: double
        iso:
          type: integer
          format: int32
        focalLengthMm:
          type: number
          format: double
    Reaction:
      type: object
      description: One user's emoji on a memo.
      required:
      - reactionType
      properties:
        name:
          type: string
          readOnly: true
        creator:
          type: string
          readOnly: true
        reactionType:
          type: string
        createTime:
          type: string
          format: date-time
          readOnly: true
    RefreshTokenRequest:
      type: object
      description: The body of RefreshToken.
      properties: {}
    RefreshTokenResponse:
      type: object
      description: The answer of RefreshToken.
      properties:
        accessToken:
          type: string
        accessTokenExpireTime:
          type: string
          format: date-time
    ReorderMemoViewsRequest:
      type: object
      description: The body of ReorderMemoViews.
      required:
      - parent
      - names
      properties:
        parent:
          type: string
        names:
          type: array
          items:
            type: string
    ReorderMemoViewsResponse:
      type: object
      description: The answer of ReorderMemoViews.
      properties:
        memoViews:
          type: array
          items:
            $ref: '#/components/schemas/MemoView'
    SetMemoAttachmentsRequest:
      type: object
      description: The body of SetMemoAttachments.
      required:
      - name
      - attachments
      properties:
        name:
          type: string
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
    SetMemoRelationsRequest:
      type: object
      description: The body of SetMemoRelations.
      required:
      - name
      - relations
      properties:
        name:
          type: string
        relations:
          type: array
          items:
            $ref: '#/components/schemas/MemoRelation'
    SignInRequest:
      type: object
      description: Either kind of credentials, not both.
      properties:
        passwordCredentials:
          $ref: '#/components/schemas/SignInRequest_PasswordCredentials'
        ssoCredentials:
          $ref: '#/components/schemas/SignInRequest_SsoCredentials'
    SignInRequest_PasswordCredentials:
      type: object
      description: A username and its password.
      required:
      - username
      - password
      properties:
        username:
          type: string
        password:
          type: string
    SignInRequest_SsoCredentials:
      type: object
      description: The code from an SSO provider.
      required:
      - identityProvider
      - code
      - redirectUri
      properties:
        identityProvider:
          type: string
        code:
          type: string
        redirectUri:
          type: string
        codeVerifier:
          type: string
    SignInResponse:
      type: object
      description: The answer of SignIn.
      properties:
        user:
          $ref: '#/components/schemas/User'
        accessToken:
          type: string
        accessTokenExpireTime:
          type: string
          format: date-time
    Space:
      type: object
      description: A group of users with shared memos.
      required:
      - title
      properties:
        name:
          type: string
        title:
          type: string
        description:
          type: string
        icon:
          $ref: '#/components/schemas/Space_Icon'
        currentUserRole:
          type: string
          format: enum
          enum:
          - ROLE_UNSPECIFIED
          - ADMIN
          - USER
          readOnly: true
        memberCount:
          type: integer
          format: int32
          readOnly: true
    SpaceInvitation:
      type: object
      description: An offer to join a Space.
      required:
      - invitee
      - role
      properties:
        name:
          type: string
        invitee:
          type: string
        role:
          type: string
          format: enum
          enum:
          - ROLE_UNSPECIFIED
          - ADMIN
          - USER
        space:
          allOf:
          - $ref: '#/components/schemas/Space'
          readOnly: true
    SpaceMember:
      type: object
      description: A user's place in a Space.
      required:
      - user
      - role
      properties:
        name:
          type: string
        user:
          type: string
        role:
          type: string
          format: enum
          enum:
          - ROLE_UNSPECIFIED
          - ADMIN
          - USER
    Space_Icon:
      type: object
      description: Either an emoji or the name of a Lucide icon.
      properties:
        emoji:
          type: string
        lucide:
          type: string
    Status:
      type: object
      description: An error. Several codes share one HTTP status, so go by `code`.
      properties:
        code:
          type: integer
          format: int32
          description: The gRPC code.
        message:
          type: string
        details:
          type: array
          items:
            $ref: '#/components/schemas/GoogleProtobufAny'
    StorageSetting_S3Config:
      type: object
      description: An S3 bucket and its keys.
      properties:
        endpoint:
          type: string
        region:
          type: string
        bucket:
          type: string
        accessKeyId:
          type: string
        accessKeySecret:
          type: string
          writeOnly: true
        usePathStyle:
          type: boolean
        insecureSkipTlsVerify:
          type: boolean
    Storage_S3Config:
      type: object
      description: An S3 bucket and its keys.
      properties:
        endpoint:
          type: string
        region:
          type: string
        bucket:
          type: string
        accessKeyId:
          type: string
        accessKeySecret:
          type: string
          writeOnly: true
        usePathStyle:
          type: boolean
        insecureSkipTlsVerify:
          type: boolean
    SuggestTagsRequest:
      type: object
      description: The body of SuggestTags.
      required:
      - content
      properties:
        content:
          type: string
        candidateTags:
          type: array
          items:
            type: string
    SuggestTagsResponse:
      type: object
      description: The answer of SuggestTags.
      properties:
        tags:
          type: array
          items:
            type: string
    TestInstanceEmailSettingRequest:
      type: object
      description: The body of TestInstanceEmailSetting.
      properties:
        email:
          $ref: '#/components/schemas/NotificationSetting_EmailSetting'
        recipientEmail:
          type: string
    TranscribeRequest:
      type: object
      description: The body of Transcribe.
      required:
      - audio
      properties:
        audio:
          $ref: '#/components/schemas/TranscriptionAudio'
    TranscribeResponse:
      type: object
      description: The answer of Transcribe.
      properties:
        text:
          type: string
    TranscriptionAudio:
      type: object
      description: A recording to transcribe.
      properties:
        content:
          type: string
          format: bytes
          writeOnly: true
        uri:
          type: string
        filename:
          type: string
        contentType:
          type: string
    UploadAttachmentRequest:
      type: object
      description: One chunk of an upload, with either `spec` or `uploadId`.
      required:
      - writeOffset
      properties:
        spec:
          $ref: '#/components/schemas/UploadAttachmentSpec'
        uploadId:
          type: string
        writeOffset:
          type: string
          description: 0 at first, then the last `committedSize`. A 64-bit integer, as a decimal string.
        data:
          type: string
          format: bytes
          description: Base64 of at most `maxChunkSize` bytes.
        finishWrite:
          type: boolean
    UploadAttachmentResponse:
      type: object
      description: The answer of UploadAttachment.
      properties:
        uploadId:
          type: string
        committedSize:
          type: string
          description: A 64-bit integer, as a decimal string.
        maxChunkSize:
          type: integer
          format: int32
        attachment:
          $ref: '#/components/schemas/Attachment'
    UploadAttachmentSpec:
      type: object
      description: The file that an upload will become.
      required:
      - attachment
      properties:
        attachment:
          $ref: '#/components/schemas/Attachment'
        attachmentId:
          type: string
        totalSize:
          type: string
          description: The exact size in bytes. A 64-bit integer, as a decimal string.
        replaceAttachment:
          type: string
    UpsertMemoReactionRequest:
      type: object
      description: The body of UpsertMemoReaction.
      required:
      - parent
      - reaction
      properties:
        parent:
          type: string
        reaction:
          $ref: '#/components/schemas/Reaction'
    UsageLimitsSetting_UsageLimit:
      type: object
      description: The quotas of some users, or of all.
      properties:
        users:
          type: array
          items:
            type: string
        allUsers:
          type: boolean
        memoCount:
          type: string
          description: A 64-bit integer, as a decimal string.
        memoContentBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        storageBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        uploadBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
    User:
      type: object
      description: An account.
      required:
      - username
      - role
      - state
      properties:
        name:
          type: string
          description: '`users/USERNAME`.'
        username:
          type: string
        displayName:
          type: string
        email:
          type: string
          description: Empty except to the user and to admins.
        avatarUrl:
          type: string
        description:
          type: string
        password:
          type: string
          writeOnly: true
        role:
          type: string
          format: enum
          enum:
          - ROLE_UNSPECIFIED
          - ADMIN
          - USER
        state:
          type: string
          format: enum
          enum:
          - STATE_UNSPECIFIED
          - NORMAL
          - ARCHIVED
        createTime:
          type: string
          format: date-time
          readOnly: true
        updateTime:
          type: string
          format: date-time
          readOnly: true
    UserNotification:
      type: object
      description: A notice in a user's inbox. Only the payload that matches `type` is set.
      properties:
        name:
          type: string
          readOnly: true
        sender:
          type: string
          readOnly: true
        senderUser:
          allOf:
          - $ref: '#/components/schemas/User'
          readOnly: true
        type:
          type: string
          format: enum
          enum:
          - TYPE_UNSPECIFIED
          - MEMO_COMMENT
          - MEMO_MENTION
          - SPACE_INVITATION
          readOnly: true
        memoComment:
          allOf:
          - $ref: '#/components/schemas/UserNotification_MemoCommentPayload'
          readOnly: true
        memoMention:
          allOf:
          - $ref: '#/components/schemas/UserNotification_MemoMentionPayload'
          readOnly: true
        spaceInvitation:
          allOf:
          - $ref: '#/components/schemas/UserNotification_SpaceInvitationPayload'
          readOnly: true
        status:
          type: string
          format: enum
          enum:
          - STATUS_UNSPECIFIED
          - UNREAD
          - ARCHIVED
        createTime:
          type: string
          format: date-time
          readOnly: true
    UserNotification_MemoCommentPayload:
      type: object
      description: A notice of a comment.
      properties:
        memo:
          type: string
        relatedMemo:
          type: string
        memoSnippet:
          type: string
        relatedMemoSnippet:
          type: string
    UserNotification_MemoMentionPayload:
      type: object
      description: A notice of a mention.
      properties:
        memo:
          type: string
        relatedMemo:
          type: string
        memoSnippet:
          type: string
        relatedMemoSnippet:
          type: string
    UserNotification_SpaceInvitationPayload:
      type: object
      description: A notice of an invitation.
      properties:
        spaceInvitation:
          type: string
        space:
          $ref: '#/components/schemas/Space'
        role:
          type: string
          format: enum
          enum:
          - ROLE_UNSPECIFIED
          - ADMIN
          - USER
        state:
          type: string
          format: enum
          enum:
          - STATE_UNSPECIFIED
          - PENDING
          - ACCEPTED
    UserSetting:
      type: object
      description: One of a user's settings. Only the value that matches `name` is set.
      properties:
        name:
          type: string
        generalSetting:
          $ref: '#/components/schemas/UserSetting_GeneralSetting'
        webhooksSetting:
          $ref: '#/components/schemas/UserSetting_WebhooksSetting'
        tagsSetting:
          $ref: '#/components/schemas/UserSetting_TagsSetting'
        editorSetting:
          $ref: '#/components/schemas/UserSetting_EditorSetting'
    UserSetting_EditorSetting:
      type: object
      description: How a user's editor opens.
      properties:
        sourceMode:
          type: boolean
    UserSetting_GeneralSetting:
      type: object
      description: A user's language, theme and defaults.
      properties:
        locale:
          type: string
        memoVisibility:
          type: string
          description: Applied by the web app alone, never by CreateMemo.
        theme:
          type: string
        saveMediaMetadata:
          type: boolean
    UserSetting_TagMetadata:
      type: object
      description: How a tag is shown.
      properties:
        backgroundColor:
          $ref: '#/components/schemas/Color'
        blurContent:
          type: boolean
    UserSetting_TagsSetting:
      type: object
      description: How a user's tags are shown.
      properties:
        tags:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/UserSetting_TagMetadata'
    UserSetting_WebhooksSetting:
      type: object
      description: A user's webhooks.
      properties:
        webhooks:
          type: array
          items:
            $ref: '#/components/schemas/UserWebhook'
    UserStats:
      type: object
      description: A user's memo counts. It carries two timestamps a memo, so it grows with the account.
      properties:
        name:
          type: string
        totalMemoCount:
          type: integer
          format: int32
        memoTypeStats:
          $ref: '#/components/schemas/UserStats_MemoTypeStats'
        tagCounts:
          type: object
          additionalProperties:
            type: integer
            format: int32
          description: How many memos carry each tag.
        pinnedMemos:
          type: array
          items:
            type: string
        memoCreatedTimestamps:
          type: array
          items:
            type: string
            format: date-time
        memoUpdatedTimestamps:
          type: array
          items:
            type: string
            format: date-time
        attachmentStorageBytes:
          type: string
          readOnly: true
          description: A 64-bit integer, as a decimal string.
    UserStats_MemoTypeStats:
      type: object
      description: Numbers of memos, not of links or tasks.
      properties:
        linkCount:
          type: integer
          format: int32
        codeCount:
          type: integer
          format: int32
        todoCount:
          type: integer
          format: int32
          description: Memos with a task.
        undoCount:
          type: integer
          format: int32
          description: Memos with an open task.
    UserUsage:
      type: object
      description: What a user holds, beside the quotas that apply.
      properties:
        name:
          type: string
        memoCount:
          type: string
          description: A 64-bit integer, as a decimal string.
        storageBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        limits:
          $ref: '#/components/schemas/UserUsage_Limits'
        limitIndex:
          type: integer
          format: int32
    UserUsage_Limits:
      type: object
      description: A user's quotas. Absent or 0 means no limit.
      properties:
        memoCount:
          type: string
          description: A 64-bit integer, as a decimal string.
        memoContentBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        storageBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
        uploadBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
    UserWebhook:
      type: object
      description: An address that is called when a user's memos change.
      properties:
        name:
          type: string
        displayName:
          type: string
        url:
          type: string
        signingSecret:
          type: string
          writeOnly: true
        signingSecretSet:
          type: boolean
          readOnly: true
        createTime:
          type: string
          format: date-time
          readOnly: true
        updateTime:
          type: string
          format: date-time
          readOnly: true
    VideoMetadata:
      type: object
      description: A video's length.
      properties:
        durationSeconds:
          type: number
          format: double
