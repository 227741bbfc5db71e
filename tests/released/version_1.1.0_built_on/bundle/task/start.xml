<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      <name></name>
      <size>24</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <start_frame>0</start_frame>
      <stop_frame>23</stop_frame>
      <frame_filter></frame_filter>
      <labels>
        <label>
          <name>cyclist</name>
          <color>#00b8ff</color>
          <type>rectangle</type>
          <attributes>
          </attributes>
        </label>
      </labels>
      <original_size>
        <width>320</width>
        <height>180</height>
      </original_size>
    </task>
  </meta>
  <track id="0" label="cyclist" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="123.5671" ytl="107.2551" xbr="153.4495" ybr="137.2465" z_order="0">
    </box>
    <box frame="1" keyframe="1" outside="0" occluded="1" xtl="124.6093" ytl="107.6904" xbr="154.5422" ybr="137.7325" z_order="0">
    </box>
    <box frame="2" keyframe="1" outside="0" occluded="1" xtl="125.6489" ytl="108.1705" xbr="155.6374" ybr="138.2683" z_order="0">
    </box>
    <box frame="3" keyframe="1" outside="0" occluded="1" xtl="126.6869" ytl="108.6784" xbr="156.7343" ybr="138.8353" z_order="0">
    </box>
    <box frame="4" keyframe="1" outside="0" occluded="1" xtl="127.7243" ytl="109.1975" xbr="157.8318" ybr="139.4147" z_order="0">
    </box>
    <box frame="5" keyframe="1" outside="0" occluded="1" xtl="128.762" ytl="109.7109" xbr="158.9289" ybr="139.9879" z_order="0">
    </box>
    <box frame="6" keyframe="1" outside="0" occluded="1" xtl="129.8009" ytl="110.2021" xbr="160.0248" ybr="140.5362" z_order="0">
    </box>
    <box frame="7" keyframe="1" outside="0" occluded="1" xtl="130.8422" ytl="110.6542" xbr="161.1184" ybr="141.0409" z_order="0">
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="1" xtl="131.8866" ytl="111.0506" xbr="162.2088" ybr="141.4833" z_order="0">
    </box>
    <box frame="9" keyframe="1" outside="0" occluded="1" xtl="132.9353" ytl="111.3743" xbr="163.295" ybr="141.8448" z_order="0">
    </box>
    <box frame="10" keyframe="1" outside="0" occluded="1" xtl="133.9891" ytl="111.6089" xbr="164.376" ybr="142.1066" z_order="0">
    </box>
    <box frame="11" keyframe="1" outside="0" occluded="0" xtl="134.7377" ytl="117.1123" xbr="165.7623" ybr="148.25" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="0" xtl="133.7339" ytl="117.0743" xbr="164.754" ybr="148.2076" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="0" xtl="132.7237" ytl="117.1441" xbr="163.752" ybr="148.2855" z_order="0">
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="0" xtl="131.7083" ytl="117.3063" xbr="162.7553" ybr="148.4666" z_order="0">
    </box>
    <box frame="15" keyframe="1" outside="0" occluded="0" xtl="130.6884" ytl="117.5455" xbr="161.763" ybr="148.7335" z_order="0">
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="0" xtl="129.6649" ytl="117.8462" xbr="160.7744" ybr="149.0692" z_order="0">
    </box>
    <box frame="17" keyframe="1" outside="0" occluded="0" xtl="128.6387" ytl="118.1931" xbr="159.7884" ybr="149.4565" z_order="0">
    </box>
    <box frame="18" keyframe="1" outside="0" occluded="0" xtl="127.6107" ytl="118.5708" xbr="158.8042" ybr="149.8781" z_order="0">
    </box>
    <box frame="19" keyframe="1" outside="0" occluded="0" xtl="126.5819" ytl="118.9639" xbr="157.8209" ybr="150.3169" z_order="0">
    </box>
    <box frame="20" keyframe="1" outside="0" occluded="0" xtl="125.553" ytl="119.357" xbr="156.8376" ybr="150.7557" z_order="0">
    </box>
    <box frame="21" keyframe="1" outside="0" occluded="0" xtl="124.5251" ytl="119.7347" xbr="155.8534" ybr="151.1773" z_order="0">
    </box>
    <box frame="22" keyframe="1" outside="0" occluded="0" xtl="123.4989" ytl="120.0816" xbr="154.8674" ybr="151.5646" z_order="0">
    </box>
    <box frame="23" keyframe="1" outside="0" occluded="0" xtl="122.4754" ytl="120.3823" xbr="153.8788" ybr="151.9002" z_order="0">
    </box>
  </track>
  <track id="1" label="cyclist" source="manual">
    <box frame="0" keyframe="1" outside="0" occluded="0" xtl="145.5269" ytl="121.9048" xbr="177.1067" ybr="153.5998" z_order="0">
    </box>
    <box frame="1" keyframe="1" outside="0" occluded="0" xtl="144.5477" ytl="121.4411" xbr="176.0738" ybr="153.0822" z_order="0">
    </box>
    <box frame="2" keyframe="1" outside="0" occluded="0" xtl="143.5711" ytl="120.9326" xbr="175.0383" ybr="152.5146" z_order="0">
    </box>
    <box frame="3" keyframe="1" outside="0" occluded="0" xtl="142.5961" ytl="120.3962" xbr="174.0011" ybr="151.9158" z_order="0">
    </box>
    <box frame="4" keyframe="1" outside="0" occluded="0" xtl="141.6218" ytl="119.8486" xbr="172.9633" ybr="151.3044" z_order="0">
    </box>
    <box frame="5" keyframe="1" outside="0" occluded="0" xtl="140.6471" ytl="119.3065" xbr="171.9258" ybr="150.6994" z_order="0">
    </box>
    <box frame="6" keyframe="1" outside="0" occluded="0" xtl="139.6711" ytl="118.7869" xbr="170.8896" ybr="150.1193" z_order="0">
    </box>
    <box frame="7" keyframe="1" outside="0" occluded="0" xtl="138.6929" ytl="118.3064" xbr="169.8557" ybr="149.5829" z_order="0">
    </box>
    <box frame="8" keyframe="1" outside="0" occluded="0" xtl="137.7114" ytl="117.8819" xbr="168.8251" ybr="149.1091" z_order="0">
    </box>
    <box frame="9" keyframe="1" outside="0" occluded="0" xtl="136.7257" ytl="117.5302" xbr="167.7986" ybr="148.7165" z_order="0">
    </box>
    <box frame="10" keyframe="1" outside="0" occluded="0" xtl="135.7348" ytl="117.2681" xbr="166.7774" ybr="148.4239" z_order="0">
    </box>
    <box frame="11" keyframe="1" outside="0" occluded="1" xtl="135.0491" ytl="111.7374" xbr="165.4509" ybr="142.25" z_order="0">
    </box>
    <box frame="12" keyframe="1" outside="0" occluded="1" xtl="136.1159" ytl="111.7485" xbr="166.5189" ybr="142.2624" z_order="0">
    </box>
    <box frame="13" keyframe="1" outside="0" occluded="1" xtl="137.1889" ytl="111.6521" xbr="167.5808" ybr="142.1549" z_order="0">
    </box>
    <box frame="14" keyframe="1" outside="0" occluded="1" xtl="138.2673" ytl="111.4638" xbr="168.6373" ybr="141.9446" z_order="0">
    </box>
    <box frame="15" keyframe="1" outside="0" occluded="1" xtl="139.35" ytl="111.1987" xbr="169.6894" ybr="141.6487" z_order="0">
    </box>
    <box frame="16" keyframe="1" outside="0" occluded="1" xtl="140.4364" ytl="110.8722" xbr="170.7379" ybr="141.2842" z_order="0">
    </box>
    <box frame="17" keyframe="1" outside="0" occluded="1" xtl="141.5254" ytl="110.4997" xbr="171.7837" ybr="140.8684" z_order="0">
    </box>
    <box frame="18" keyframe="1" outside="0" occluded="1" xtl="142.6162" ytl="110.0965" xbr="172.8278" ybr="140.4183" z_order="0">
    </box>
    <box frame="19" keyframe="1" outside="0" occluded="1" xtl="143.7078" ytl="109.6779" xbr="173.871" ybr="139.9511" z_order="0">
    </box>
    <box frame="20" keyframe="1" outside="0" occluded="1" xtl="144.7995" ytl="109.2594" xbr="174.9141" ybr="139.4839" z_order="0">
    </box>
    <box frame="21" keyframe="1" outside="0" occluded="1" xtl="145.8903" ytl="108.8562" xbr="175.9582" ybr="139.0338" z_order="0">
    </box>
    <box frame="22" keyframe="1" outside="0" occluded="0" xtl="146.9793" ytl="108.4837" xbr="177.0041" ybr="138.618" z_order="0">
    </box>
    <box frame="23" keyframe="1" outside="0" occluded="0" xtl="148.0656" ytl="108.1572" xbr="178.0526" ybr="138.2535" z_order="0">
    </box>
  </track>
</annotations>
