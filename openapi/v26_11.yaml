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
      - name: filter
        in: query
        schema:
          type: string
      - name: orderBy
        in: query
        schema:
          type: string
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
      parameters:
      - name: attachmentId
        in: query
        schema:
          type: string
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
      - name: filter
        in: query
        schema:
          type: string
      - name: orderBy
        in: query
        schema:
          type: string
      - name: showDeleted
        in: query
        schema:
          type: boolean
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
      parameters:
      - name: memoId
        in: query
        schema:
          type: string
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
      parameters:
      - name: spaceId
        in: query
        schema:
          type: string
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
      - name: filter
        in: query
        schema:
          type: string
      - name: showDeleted
        in: query
        schema:
          type: boolean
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
      parameters:
      - name: userId
        in: query
        schema:
          type: string
      - name: validateOnly
        in: query
        schema:
          type: boolean
      - name: requestId
        in: query
        schema:
          type: string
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
      - name: allowMissing
        in: query
        schema:
          type: boolean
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
      required:
      - name
      properties:
        name:
          type: string
    Attachment:
      type: object
      required:
      - filename
      - type
      properties:
        name:
          type: string
        creator:
          type: string
          readOnly: true
        filename:
          type: string
        type:
          type: string
        content:
          type: string
          format: bytes
          writeOnly: true
        externalLink:
          type: string
        motionMedia:
          $ref: '#/components/schemas/MotionMedia'
        mediaMetadata:
          $ref: '#/components/schemas/MediaMetadata'
        memo:
          type: string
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
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
    BatchGetInstanceSettingsRequest:
      type: object
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
    BatchGetInstanceSettingsResponse:
      type: object
      properties:
        instanceSettings:
          type: array
          items:
            $ref: '#/components/schemas/InstanceSetting'
    BatchGetLinkMetadataRequest:
      type: object
      required:
      - urls
      properties:
        urls:
          type: array
          items:
            type: string
    BatchGetLinkMetadataResponse:
      type: object
      properties:
        linkMetadata:
          type: array
          items:
            $ref: '#/components/schemas/LinkMetadata'
    BatchGetUsersRequest:
      type: object
      required:
      - names
      properties:
        names:
          type: array
          items:
            type: string
    BatchGetUsersResponse:
      type: object
      properties:
        users:
          type: array
          items:
            $ref: '#/components/schemas/User'
    Color:
      type: object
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
    CreatePersonalAccessTokenResponse:
      type: object
      properties:
        personalAccessToken:
          $ref: '#/components/schemas/PersonalAccessToken'
        token:
          type: string
    DeclineSpaceInvitationRequest:
      type: object
      required:
      - name
      properties:
        name:
          type: string
    FieldMapping:
      type: object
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
      properties:
        title:
          type: string
        description:
          type: string
        logoUrl:
          type: string
    GetCurrentUserResponse:
      type: object
      properties:
        user:
          $ref: '#/components/schemas/User'
    GetUserWebhookSigningSecretResponse:
      type: object
      properties:
        signingSecret:
          type: string
    GoogleProtobufAny:
      type: object
      properties:
        '@type':
          type: string
      additionalProperties: true
    IdentityProvider:
      type: object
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
      properties:
        oauth2Config:
          $ref: '#/components/schemas/OAuth2Config'
    ImportMemosIssue:
      type: object
      properties:
        memoUid:
          type: string
        message:
          type: string
    ImportMemosPlan:
      type: object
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
          description: A 64-bit integer, as a decimal string.
        data:
          type: string
          format: bytes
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
      properties:
        totalSize:
          type: string
          description: A 64-bit integer, as a decimal string.
    InstanceProfile:
      type: object
      properties:
        version:
          type: string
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
      properties:
        transcription:
          type: boolean
        tagSuggestions:
          type: boolean
    InstanceProfile_Challenge:
      type: object
      properties:
        provider:
          type: string
        siteKey:
          type: string
    InstanceSetting:
      type: object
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
      properties:
        email:
          $ref: '#/components/schemas/NotificationSetting_EmailSetting'
    InstanceSetting_Storage:
      type: object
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
      properties:
        backgroundColor:
          $ref: '#/components/schemas/Color'
        blurContent:
          type: boolean
    InstanceSetting_TagsSetting:
      type: object
      properties:
        tags:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/InstanceSetting_TagMetadata'
    InstanceSetting_TextGenerationConfig:
      type: object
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
      properties:
        limits:
          type: array
          items:
            $ref: '#/components/schemas/UsageLimitsSetting_UsageLimit'
    InstanceStats:
      type: object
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
      properties:
        driver:
          type: string
        sizeBytes:
          type: string
          description: A 64-bit integer, as a decimal string.
    LinkMetadata:
      type: object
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
      properties:
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        nextPageToken:
          type: string
    ListIdentityProvidersResponse:
      type: object
      properties:
        identityProviders:
          type: array
          items:
            $ref: '#/components/schemas/IdentityProvider'
    ListLinkedIdentitiesResponse:
      type: object
      properties:
        linkedIdentities:
          type: array
          items:
            $ref: '#/components/schemas/LinkedIdentity'
    ListMemoAttachmentsResponse:
      type: object
      properties:
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        nextPageToken:
          type: string
    ListMemoReactionsResponse:
      type: object
      properties:
        reactions:
          type: array
          items:
            $ref: '#/components/schemas/Reaction'
        nextPageToken:
          type: string
    ListMemoRelationsResponse:
      type: object
      properties:
        relations:
          type: array
          items:
            $ref: '#/components/schemas/MemoRelation'
        nextPageToken:
          type: string
    ListMemoSharesResponse:
      type: object
      properties:
        memoShares:
          type: array
          items:
            $ref: '#/components/schemas/MemoShare'
    ListMemoViewsResponse:
      type: object
      properties:
        memoViews:
          type: array
          items:
            $ref: '#/components/schemas/MemoView'
    ListMemosResponse:
      type: object
      properties:
        memos:
          type: array
          items:
            $ref: '#/components/schemas/Memo'
        nextPageToken:
          type: string
    ListPersonalAccessTokensResponse:
      type: object
      properties:
        personalAccessTokens:
          type: array
          items:
            $ref: '#/components/schemas/PersonalAccessToken'
        nextPageToken:
          type: string
    ListSpaceInvitationsResponse:
      type: object
      properties:
        spaceInvitations:
          type: array
          items:
            $ref: '#/components/schemas/SpaceInvitation'
        nextPageToken:
          type: string
    ListSpaceMembersResponse:
      type: object
      properties:
        spaceMembers:
          type: array
          items:
            $ref: '#/components/schemas/SpaceMember'
        nextPageToken:
          type: string
    ListSpacesResponse:
      type: object
      properties:
        spaces:
          type: array
          items:
            $ref: '#/components/schemas/Space'
        nextPageToken:
          type: string
    ListUserNotificationsResponse:
      type: object
      properties:
        notifications:
          type: array
          items:
            $ref: '#/components/schemas/UserNotification'
        nextPageToken:
          type: string
    ListUserSettingsResponse:
      type: object
      properties:
        userSettings:
          type: array
          items:
            $ref: '#/components/schemas/UserSetting'
        nextPageToken:
          type: string
    ListUserSpaceInvitationsResponse:
      type: object
      properties:
        spaceInvitations:
          type: array
          items:
            $ref: '#/components/schemas/SpaceInvitation'
        nextPageToken:
          type: string
    ListUserStatsResponse:
      type: object
      properties:
        userStats:
          type: array
          items:
            $ref: '#/components/schemas/UserStats'
    ListUserWebhooksResponse:
      type: object
      properties:
        webhooks:
          type: array
          items:
            $ref: '#/components/schemas/UserWebhook'
    ListUsersResponse:
      type: object
      properties:
        users:
          type: array
          items:
            $ref: '#/components/schemas/User'
        nextPageToken:
          type: string
    Location:
      type: object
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
      properties:
        localDateTime:
          type: string
        utcOffset:
          type: string
    MediaLocation:
      type: object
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
      required:
      - content
      - visibility
      - state
      properties:
        name:
          type: string
        creator:
          type: string
          readOnly: true
        space:
          type: string
        content:
          type: string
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
        relations:
          type: array
          items:
            $ref: '#/components/schemas/MemoRelation'
        reactions:
          type: array
          items:
            $ref: '#/components/schemas/Reaction'
          readOnly: true
        parent:
          type: string
        tags:
          type: array
          items:
            type: string
          readOnly: true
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
        updateTime:
          type: string
          format: date-time
        commentCount:
          type: integer
          format: int32
          readOnly: true
    MemoRelation:
      type: object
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
      required:
      - name
      properties:
        name:
          type: string
        snippet:
          type: string
          readOnly: true
    MemoShare:
      type: object
      properties:
        name:
          type: string
        createTime:
          type: string
          format: date-time
          readOnly: true
        expireTime:
          type: string
          format: date-time
    MemoView:
      type: object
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
      properties:
        emoji:
          type: string
        lucide:
          type: string
    Memo_Property:
      type: object
      properties:
        title:
          type: string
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
      properties: {}
    RefreshTokenResponse:
      type: object
      properties:
        accessToken:
          type: string
        accessTokenExpireTime:
          type: string
          format: date-time
    ReorderMemoViewsRequest:
      type: object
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
      properties:
        memoViews:
          type: array
          items:
            $ref: '#/components/schemas/MemoView'
    SetMemoAttachmentsRequest:
      type: object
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
      properties:
        passwordCredentials:
          $ref: '#/components/schemas/SignInRequest_PasswordCredentials'
        ssoCredentials:
          $ref: '#/components/schemas/SignInRequest_SsoCredentials'
    SignInRequest_PasswordCredentials:
      type: object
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
      properties:
        emoji:
          type: string
        lucide:
          type: string
    Status:
      type: object
      properties:
        code:
          type: integer
          format: int32
        message:
          type: string
        details:
          type: array
          items:
            $ref: '#/components/schemas/GoogleProtobufAny'
    StorageSetting_S3Config:
      type: object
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
      properties:
        tags:
          type: array
          items:
            type: string
    TestInstanceEmailSettingRequest:
      type: object
      properties:
        email:
          $ref: '#/components/schemas/NotificationSetting_EmailSetting'
        recipientEmail:
          type: string
    TranscribeRequest:
      type: object
      required:
      - audio
      properties:
        audio:
          $ref: '#/components/schemas/TranscriptionAudio'
    TranscribeResponse:
      type: object
      properties:
        text:
          type: string
    TranscriptionAudio:
      type: object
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
      required:
      - writeOffset
      properties:
        spec:
          $ref: '#/components/schemas/UploadAttachmentSpec'
        uploadId:
          type: string
        writeOffset:
          type: string
          description: A 64-bit integer, as a decimal string.
        data:
          type: string
          format: bytes
        finishWrite:
          type: boolean
    UploadAttachmentResponse:
      type: object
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
      required:
      - attachment
      properties:
        attachment:
          $ref: '#/components/schemas/Attachment'
        attachmentId:
          type: string
        totalSize:
          type: string
          description: A 64-bit integer, as a decimal string.
        replaceAttachment:
          type: string
    UpsertMemoReactionRequest:
      type: object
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
      required:
      - username
      - role
      - state
      properties:
        name:
          type: string
        username:
          type: string
        displayName:
          type: string
        email:
          type: string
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
      properties:
        sourceMode:
          type: boolean
    UserSetting_GeneralSetting:
      type: object
      properties:
        locale:
          type: string
        memoVisibility:
          type: string
        theme:
          type: string
        saveMediaMetadata:
          type: boolean
    UserSetting_TagMetadata:
      type: object
      properties:
        backgroundColor:
          $ref: '#/components/schemas/Color'
        blurContent:
          type: boolean
    UserSetting_TagsSetting:
      type: object
      properties:
        tags:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/UserSetting_TagMetadata'
    UserSetting_WebhooksSetting:
      type: object
      properties:
        webhooks:
          type: array
          items:
            $ref: '#/components/schemas/UserWebhook'
    UserStats:
      type: object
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
        undoCount:
          type: integer
          format: int32
    UserUsage:
      type: object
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
      properties:
        durationSeconds:
          type: number
          format: double
