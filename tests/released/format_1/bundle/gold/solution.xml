<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      <name></name>
      <size>26</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <start_frame>0</start_frame>
      <stop_frame>25</stop_frame>
      <frame_filter></frame_filter>
      <labels>
        <label>
          <name>crate</name>
          <color>#00b8ff</color>
          <type>rectangle</type>
          <attributes>
          </attributes>
        </label>
      </labels>
      <original_size>
        <width>160</width>
        <height>96</height>
      </original_size>
    </task>
  </meta>
  <track id="0" label="crate" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="10.0" ytl="14.0" xbr="40.0" ybr="38.0" z_order="0">
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="1" xtl="42.0" ytl="14.0" xbr="72.0" ybr="38.0" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="1" xtl="58.0" ytl="14.0" xbr="88.0" ybr="38.0" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="1" xtl="62.0" ytl="14.0" xbr="92.0" ybr="38.0" z_order="0">
    </box>
    <box frame="20" keyframe="1" outside="0" occluded="0" xtl="90.0" ytl="14.0" xbr="120.0" ybr="38.0" z_order="0">
    </box>
    <box frame="25" keyframe="1" outside="0" occluded="0" xtl="110.0" ytl="14.0" xbr="140.0" ybr="38.0" z_order="0">
    </box>
  </track>
  <track id="1" label="crate" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="120.0" ytl="58.0" xbr="150.0" ybr="82.0" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="0" xtl="72.0" ytl="58.0" xbr="102.0" ybr="82.0" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="0" xtl="68.0" ytl="58.0" xbr="98.0" ybr="82.0" z_order="0">
    </box>
    <box frame="25" keyframe="1" outside="0" occluded="0" xtl="20.0" ytl="58.0" xbr="50.0" ybr="82.0" z_order="0">
    </box>
  </track>
</annotations>
