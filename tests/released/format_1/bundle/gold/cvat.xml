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
    <box frame="1" keyframe="1" outside="0" occluded="0" xtl="14.0" ytl="14.0" xbr="44.0" ybr="38.0" z_order="0">
    </box>
    <box frame="2" keyframe="1" outside="0" occluded="0" xtl="18.0" ytl="14.0" xbr="48.0" ybr="38.0" z_order="0">
    </box>
    <box frame="3" keyframe="1" outside="0" occluded="0" xtl="22.0" ytl="14.0" xbr="52.0" ybr="38.0" z_order="0">
    </box>
    <box frame="4" keyframe="1" outside="0" occluded="0" xtl="26.0" ytl="14.0" xbr="56.0" ybr="38.0" z_order="0">
    </box>
    <box frame="5" keyframe="1" outside="0" occluded="0" xtl="30.0" ytl="14.0" xbr="60.0" ybr="38.0" z_order="0">
    </box>
    <box frame="6" keyframe="1" outside="0" occluded="0" xtl="34.0" ytl="14.0" xbr="64.0" ybr="38.0" z_order="0">
    </box>
    <box frame="7" keyframe="1" outside="0" occluded="0" xtl="38.0" ytl="14.0" xbr="68.0" ybr="38.0" z_order="0">
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="1" xtl="42.0" ytl="14.0" xbr="72.0" ybr="38.0" z_order="0">
    </box>
    <box frame="9" keyframe="1" outside="0" occluded="1" xtl="46.0" ytl="14.0" xbr="76.0" ybr="38.0" z_order="0">
    </box>
    <box frame="10" keyframe="1" outside="0" occluded="1" xtl="50.0" ytl="14.0" xbr="80.0" ybr="38.0" z_order="0">
    </box>
    <box frame="11" keyframe="1" outside="0" occluded="1" xtl="54.0" ytl="14.0" xbr="84.0" ybr="38.0" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="1" xtl="58.0" ytl="14.0" xbr="88.0" ybr="38.0" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="1" xtl="62.0" ytl="14.0" xbr="92.0" ybr="38.0" z_order="0">
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="1" xtl="66.0" ytl="14.0" xbr="96.0" ybr="38.0" z_order="0">
    </box>
    <box frame="15" keyframe="1" outside="0" occluded="1" xtl="70.0" ytl="14.0" xbr="100.0" ybr="38.0" z_order="0">
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="1" xtl="74.0" ytl="14.0" xbr="104.0" ybr="38.0" z_order="0">
    </box>
    <box frame="17" keyframe="1" outside="0" occluded="1" xtl="78.0" ytl="14.0" xbr="108.0" ybr="38.0" z_order="0">
    </box>
    <box frame="18" keyframe="1" outside="0" occluded="1" xtl="82.0" ytl="14.0" xbr="112.0" ybr="38.0" z_order="0">
    </box>
    <box frame="19" keyframe="1" outside="0" occluded="1" xtl="86.0" ytl="14.0" xbr="116.0" ybr="38.0" z_order="0">
    </box>
    <box frame="20" keyframe="1" outside="0" occluded="0" xtl="90.0" ytl="14.0" xbr="120.0" ybr="38.0" z_order="0">
    </box>
    <box frame="21" keyframe="1" outside="0" occluded="0" xtl="94.0" ytl="14.0" xbr="124.0" ybr="38.0" z_order="0">
    </box>
    <box frame="22" keyframe="1" outside="0" occluded="0" xtl="98.0" ytl="14.0" xbr="128.0" ybr="38.0" z_order="0">
    </box>
    <box frame="23" keyframe="1" outside="0" occluded="0" xtl="102.0" ytl="14.0" xbr="132.0" ybr="38.0" z_order="0">
    </box>
    <box frame="24" keyframe="1" outside="0" occluded="0" xtl="106.0" ytl="14.0" xbr="136.0" ybr="38.0" z_order="0">
    </box>
    <box frame="25" keyframe="1" outside="0" occluded="0" xtl="110.0" ytl="14.0" xbr="140.0" ybr="38.0" z_order="0">
    </box>
  </track>
  <track id="1" label="crate" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="120.0" ytl="58.0" xbr="150.0" ybr="82.0" z_order="0">
    </box>
    <box frame="1" keyframe="1" outside="0" occluded="0" xtl="116.0" ytl="58.0" xbr="146.0" ybr="82.0" z_order="0">
    </box>
    <box frame="2" keyframe="1" outside="0" occluded="0" xtl="112.0" ytl="58.0" xbr="142.0" ybr="82.0" z_order="0">
    </box>
    <box frame="3" keyframe="1" outside="0" occluded="0" xtl="108.0" ytl="58.0" xbr="138.0" ybr="82.0" z_order="0">
    </box>
    <box frame="4" keyframe="1" outside="0" occluded="0" xtl="104.0" ytl="58.0" xbr="134.0" ybr="82.0" z_order="0">
    </box>
    <box frame="5" keyframe="1" outside="0" occluded="0" xtl="100.0" ytl="58.0" xbr="130.0" ybr="82.0" z_order="0">
    </box>
    <box frame="6" keyframe="1" outside="0" occluded="0" xtl="96.0" ytl="58.0" xbr="126.0" ybr="82.0" z_order="0">
    </box>
    <box frame="7" keyframe="1" outside="0" occluded="0" xtl="92.0" ytl="58.0" xbr="122.0" ybr="82.0" z_order="0">
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="0" xtl="88.0" ytl="58.0" xbr="118.0" ybr="82.0" z_order="0">
    </box>
    <box frame="9" keyframe="1" outside="0" occluded="0" xtl="84.0" ytl="58.0" xbr="114.0" ybr="82.0" z_order="0">
    </box>
    <box frame="10" keyframe="1" outside="0" occluded="0" xtl="80.0" ytl="58.0" xbr="110.0" ybr="82.0" z_order="0">
    </box>
    <box frame="11" keyframe="1" outside="0" occluded="0" xtl="76.0" ytl="58.0" xbr="106.0" ybr="82.0" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="0" xtl="72.0" ytl="58.0" xbr="102.0" ybr="82.0" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="0" xtl="68.0" ytl="58.0" xbr="98.0" ybr="82.0" z_order="0">
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="0" xtl="64.0" ytl="58.0" xbr="94.0" ybr="82.0" z_order="0">
    </box>
    <box frame="15" keyframe="1" outside="0" occluded="0" xtl="60.0" ytl="58.0" xbr="90.0" ybr="82.0" z_order="0">
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="0" xtl="56.0" ytl="58.0" xbr="86.0" ybr="82.0" z_order="0">
    </box>
    <box frame="17" keyframe="1" outside="0" occluded="0" xtl="52.0" ytl="58.0" xbr="82.0" ybr="82.0" z_order="0">
    </box>
    <box frame="18" keyframe="1" outside="0" occluded="0" xtl="48.0" ytl="58.0" xbr="78.0" ybr="82.0" z_order="0">
    </box>
    <box frame="19" keyframe="1" outside="0" occluded="0" xtl="44.0" ytl="58.0" xbr="74.0" ybr="82.0" z_order="0">
    </box>
    <box frame="20" keyframe="1" outside="0" occluded="0" xtl="40.0" ytl="58.0" xbr="70.0" ybr="82.0" z_order="0">
    </box>
    <box frame="21" keyframe="1" outside="0" occluded="0" xtl="36.0" ytl="58.0" xbr="66.0" ybr="82.0" z_order="0">
    </box>
    <box frame="22" keyframe="1" outside="0" occluded="0" xtl="32.0" ytl="58.0" xbr="62.0" ybr="82.0" z_order="0">
    </box>
    <box frame="23" keyframe="1" outside="0" occluded="0" xtl="28.0" ytl="58.0" xbr="58.0" ybr="82.0" z_order="0">
    </box>
    <box frame="24" keyframe="1" outside="0" occluded="0" xtl="24.0" ytl="58.0" xbr="54.0" ybr="82.0" z_order="0">
    </box>
    <box frame="25" keyframe="1" outside="0" occluded="0" xtl="20.0" ytl="58.0" xbr="50.0" ybr="82.0" z_order="0">
    </box>
  </track>
</annotations>
