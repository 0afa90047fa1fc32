# Paste this into https://api.slack.com/apps: Create New App, From a manifest.
display_information:
  name: hrbot
  description: Answers HR questions, and takes leave requests that a person approves.
features:
  bot_user:
    display_name: hrbot
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read  # See mentions, and nothing else that is said in a channel.
      - channels:read      # Prove that a who-is-out post's channel is not shared with outsiders.
      - chat:write         # Reply.
      - files:read         # Open an export or handbook file that HR sends.
      - files:write        # Send HR a batch of leave.
      - groups:read        # As channels:read, for a private channel.
      - im:history         # See direct messages to the bot.
      - im:write           # Start a direct message.
      - users:read         # Tell members from guests.
      - users:read.email   # Match a member to an employee.
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.im
      - team_join
      - user_change
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
